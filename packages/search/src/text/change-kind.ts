import { isTestPath, readSubject, sourceLanguageFor } from "@whytrail/extract";
import { type ContextEntry, saysWhy } from "@whytrail/history";

const MAX_SUBJECT = 200;
const CHORE_TYPES = new Set(["chore", "build", "ci", "style"]);
const CHORE_SCOPE = /^(?:deps|deps-dev|dev-deps|dependencies|release|ci)$/i;
/** Subjects of bumps, releases, merges and tidying, for commits that have no type. */
const CHORES = [
  /^(?:deps?|release|lint|pre-commit|tools?|misc)(?:\([^)]*\))?:|^\[pre-commit\.ci\]/i,
  /^(?:bump(?:ed|s)?|upgrade[ds]?|lock file maintenance)\b/i,
  /^(?:update[ds]?|pin|unpin|refresh)\b.*\b(?:dependenc(?:y|ies)|deps|requirements|lock ?file|actions?|pre-commit|change ?log|history|copyright|versions?|to v?\d)/i,
  /^(?:(?:prepare|start|begin|publish) )?(?:(?:release|version) ){0,2}(?:\S+@|v)?\d+\.\d+\S*$|^(?:prepare |publish )?release\b(?: \S+)? v?\d|^\S+@[\^~]?\d\S*$/i,
  /^merge (?:branch|pull request|remote|tag|commit)\b/i,
  /\b(?:typos?|spelling|codespell|whitespace|lint(?:ing|er)?|flake8|mypy|pyright|eslint|prettier|reformat)\b/i,
  /^(?:升级|更新)(?:依赖|版本)|^发布|^合并分支|错别字|格式化代码/,
];
/** Subjects of work that changes no behaviour. */
const UPKEEP =
  /^(?:docs?|document(?:ed|ation)?|tests?|examples?|refactor\w*|renamed?|moved?|clean(?:ed)?(?: ?up)?|simplif\w+|reword|format|revert)\b|\b(?:docs|docstrings?|readme|comments?|typing|type ?hints?|tests?)\W*$|^(?:重构|文档|测试)/i;
const NOT_PRODUCT =
  /(?:^|\/)(?:docs?|examples?|benchmarks?|scripts|\.[^/]+)\/|\.(?:json\w?|ya?ml|toml|ini|cfg|txt|in|\w+ignore)$/;

type Described = Pick<ContextEntry, "summary" | "changes">;

function isChore(summary: string): boolean {
  const { type, scope, description } = readSubject(summary.slice(0, MAX_SUBJECT));
  if (type) return CHORE_TYPES.has(type) || CHORE_SCOPE.test(scope);
  return CHORES.some((pattern) => pattern.test(description));
}

/** A bump, a release, a merge or another chore. One that says why is worth reading, so it is not routine. */
export function isRoutine(entry: Pick<ContextEntry, "summary" | "decisions" | "bugs">): boolean {
  return isChore(entry.summary) && !saysWhy(entry);
}

/** By its type. Without one, it is a change to the product's own code that is neither a chore nor upkeep. */
export function isFixOrFeature({ summary, changes }: Described): boolean {
  const { type, scope, description } = readSubject(summary.slice(0, MAX_SUBJECT));
  if (type && (!["fix", "feat", "perf"].includes(type) || /^(?:docs?|tests?)$/i.test(scope))) return false;
  if (isChore(summary)) return false;
  return type !== undefined || (!UPKEEP.test(description) && changes.files.some(isProductCode));
}

function isProductCode(path: string): boolean {
  return !NOT_PRODUCT.test(path) && sourceLanguageFor(path) !== undefined && !isTestPath(path);
}

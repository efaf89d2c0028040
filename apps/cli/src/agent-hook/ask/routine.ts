import { isCi, isTestData, isTestPath, readSubject, toAnalysedFile } from "@whytrail/extract";
import type { FileChange, Hunk } from "@whytrail/git";
import { CONFIG_FILE } from "@whytrail/history";

/** A change of fewer lines is tiny. A replaced line counts once. */
const FEWEST_LINES = 5;

const MADE_BY_GIT =
  /^(?:(?:fixup|squash|amend)! |Merge (?:branch|pull request|remote-tracking|tag|commit)\b)/;
const BUMP =
  /^(?:bump\b|release:? (?:version )?\S*\d|(?:prepare|start) (?:for )?(?:release|version)\b|version packages|v?\d+\.\d+\S*$|(?:update|upgrade) (?:\S+ ){0,3}(?:dependenc(?:y|ies)|deps|requirements|lock ?files?)\b|(?:update|upgrade) \S+ (?:from \S+ )?to v?\d)/i;
const FORMATTING =
  /^(?:(?:re)?format(?:ting)?(?:$| (?:(?:the|all) )?(?:code|files|sources?)\b| with\b)|(?:run|apply) (?:\S+ )?(?:prettier|black|biome|ruff|\w*fmt|formatt\w+)\b|fix (?:\w+ )?(?:typos?|spelling|formatting|whitespace|indentation|lint(?:ing|er)?)\b|lint$|typos?\b)/i;
const PROSE = /\.(?:mdx?|rst|adoc|txt)$|(?:^|\/)(?:LICEN[CS]E|NOTICE|AUTHORS|CHANGES|CHANGELOG)$/;
const MANIFEST =
  /(?:^|\/)(?:package\.json|go\.mod|Gemfile|pom\.xml|pnpm-workspace\.yaml|(?:Cargo|pyproject)\.toml)$/;

/** Whether a message says that its commit is a merge, a fixup, a bump or formatting. */
export function isRoutineMessage(message: string): boolean {
  const subject = (message.trim().split("\n", 1)[0] ?? "").slice(0, 300);
  const { type, scope, description } = readSubject(subject);
  if (MADE_BY_GIT.test(subject) || type === "style" || /^(?:deps(?:-dev)?|release)$/.test(scope)) return true;
  return BUMP.test(description) || FORMATTING.test(description);
}

/** Prose gives its own reasons, and tests follow from the code that they test. */
export function isWorthReading(change: FileChange): boolean {
  const { path } = change;
  const isProse = PROSE.test(path) && !path.endsWith("CMakeLists.txt");
  return toAnalysedFile(change) !== undefined && !isProse && !isTestPath(path) && !isTestData(change);
}

/** Whether the files change in more than layout and version numbers, and by more than a few lines. */
export function isRealChange(files: readonly FileChange[]): boolean {
  // The commit of what `init` wrote.
  if (files.some(({ path, status }) => path === CONFIG_FILE && status === "added")) return false;
  return files.reduce((sum, file) => sum + changedLines(file), 0) >= FEWEST_LINES;
}

function changedLines(change: FileChange): number {
  const file = isWorthReading(change) && toAnalysedFile(change);
  if (!file) return 0;
  const versions = MANIFEST.test(file.path) || isCi(file) ? /\b[0-9a-f]{40}\b|\d+/g : /\b\d+\.\d+\.\d+\b/g;
  const side = (hunks: Hunk[], kind: "added" | "removed"): string[] =>
    hunks
      .flatMap(({ lines }) => lines.filter((line) => line.kind === kind))
      .map(({ text }) => text.replace(versions, "0").replace(/[\s"'`,;()]/g, ""))
      .filter(Boolean);
  // A formatter joins and splits lines, and sorts imports.
  const hunks = file.hunks.filter(
    (hunk) => side([hunk], "added").join("") !== side([hunk], "removed").join(""),
  );
  const [added, removed] = [side(hunks, "added"), side(hunks, "removed")];
  const without = (lines: string[], others: Set<string>): number =>
    lines.filter((line) => !others.has(line)).length;
  return Math.max(without(added, new Set(removed)), without(removed, new Set(added)));
}

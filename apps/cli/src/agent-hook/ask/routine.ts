import { isCi, isTestData, isTestPath, readSubject, toAnalysedFile } from "@whytrail/extract";
import type { FileChange, Hunk } from "@whytrail/git";
import { CONFIG_FILE } from "@whytrail/history";

/** A change of fewer lines is tiny. A replaced line counts once. */
const FEWEST_LINES = 5;

const MADE_BY_GIT =
  /^(?:(?:fixup|squash|amend)! |Merge (?:branch|pull request|remote-tracking|tag|commit)\b)/;
const BUMP =
  /^(?:bump\b|release:? (?:version )?\S*\d|(?:prepare|start) (?:for )?(?:release|version)\b|version packages|v?\d+\.\d+\S*$|(?:update|upgrade) (?:\S+ ){0,3}(?:dependenc(?:y|ies)|deps|requirements|lock ?files?)\b|(?:update|upgrade) \S+ (?:from \S+ )?to (?:v\d|\d+\.\d))/i;
const FORMATTING =
  /^(?:(?:re)?format(?:ting)?(?:$| (?:(?:the|all) )?(?:code|files|sources?)\b| with\b)|(?:re)?(?:sort|order|organi[sz]e) imports\b|(?:run|apply|use) (?:\S+ )?(?:prettier|black|biome|ruff|\w*fmt|formatt\w+)\b|fix (?:\w+ )?(?:typos?|spelling|formatting|whitespace|indentation|type errors|lint(?:ing|er)?)\b|lint$|typos?\b)/i;
const NOT_CODE = /\.(?:mdx?|rst|adoc|txt|svg)$|(?:^|\/)(?:LICEN[CS]E|NOTICE|AUTHORS|CHANGES|CHANGELOG)$/;
const MANIFEST =
  /(?:^|\/)(?:package\.json|go\.mod|Gemfile|pom\.xml|pnpm-workspace\.yaml|(?:Cargo|pyproject)\.toml)$/;

/** A line of an import, which formatters sort and move. */
const IMPORT = /^(?:import|from|use|using|#include)\s|^\} from\s/;

/** Whether a message says that its commit is a merge, a fixup, a bump, formatting, docs or tests. */
export function isRoutineMessage(message: string): boolean {
  const subject = (message.trim().split("\n", 1)[0] ?? "").slice(0, 300);
  const { type, scope, description } = readSubject(subject);
  if (
    MADE_BY_GIT.test(subject) ||
    /^(?:style|docs|test)$/.test(type ?? "") ||
    /^(?:deps(?:-dev)?|release)$/.test(scope)
  )
    return true;
  // "Update dependencies and retry on 503" does more than it first says.
  return !description.includes(" and ") && (BUMP.test(description) || FORMATTING.test(description));
}

/** Prose gives its own reasons, pictures have no lines to count, and tests follow from the code that they test. */
export function isWorthReading(change: FileChange): boolean {
  const { path } = change;
  const isOther = NOT_CODE.test(path) && !path.endsWith("CMakeLists.txt");
  return toAnalysedFile(change) !== undefined && !isOther && !isTestPath(path) && !isTestData(change);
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
  const side = ({ lines }: Hunk, kind: "added" | "removed"): string[] =>
    lines
      .filter((line) => line.kind === kind && !IMPORT.test(line.text))
      .map(({ text }) => text.replace(versions, "0").replace(/[\s"'`,;()]/g, ""))
      .filter(Boolean);
  return file.hunks.reduce(
    (sum, hunk) => sum + differingLines(side(hunk, "added"), side(hunk, "removed")),
    0,
  );
}

function differingLines(added: string[], removed: string[]): number {
  // A formatter joins and splits lines.
  if (added.join("") === removed.join("")) return 0;
  const without = (lines: string[], others: Set<string>): number =>
    lines.filter((line) => !others.has(line)).length;
  return Math.max(without(added, new Set(removed)), without(removed, new Set(added)));
}

import { type FileChange, GitError, type Hunk, readDiffs } from "@whytrail/git";
import { HISTORY_DIR } from "@whytrail/history";
import { alignLines, clipStretches, type Stretch, withoutSpaces } from "./align-lines.ts";
import { blameStretches } from "./blame.ts";
import type { Checkout, CodeHistory } from "./code-history.ts";
import { queryGitRecords } from "./git.ts";
import { joinRanges, shift } from "./ranges.ts";
import type { BlameSpan } from "./types.ts";

/** Moves are sought only in this many commits, those that wrote most of the lines. */
const MAX_COMMITS = 20;
const MAX_HUNKS = 20;
/** A shorter block may be the same by chance, and does not count as moved. */
const MIN_LINES = 3;
const MIN_LETTERS = 60;

/** The commits that had written the lines which a later one only moved, under the names that their files had. */
export async function findMoved(
  checkout: Checkout,
  { spans, lines }: Pick<CodeHistory, "spans" | "lines">,
): Promise<BlameSpan[]> {
  const moved: BlameSpan[] = [];
  const settings = () => ({ context: 0, exclude: [HISTORY_DIR], skip: ({ oldOid }: FileChange) => !oldOid });
  try {
    for (let waiting = spans, left = MAX_COMMITS; waiting.length > 0 && left > 0; ) {
      const found: BlameSpan[] = [];
      const writers = await withParents(checkout, largestWriters(waiting).slice(0, left));
      for await (const [{ oid, parent }, { files }] of readDiffs(checkout.repo.root, writers, settings)) {
        const own = waiting.filter(({ sha }) => sha === oid);
        for (const [path, stretches] of findSources(files, own, lines)) {
          found.push(...(await blameStretches(checkout, { commit: parent, path }, stretches)));
        }
      }
      moved.push(...found);
      left -= writers.length;
      waiting = found;
    }
  } catch (error) {
    // A partial clone lacks the old files. The commit that moved the lines is still shown.
    if (!(error instanceof GitError)) throw error;
  }
  return moved;
}

function largestWriters(spans: BlameSpan[]): string[] {
  const sizes = new Map<string, number>();
  for (const { sha, start, end } of spans) sizes.set(sha, (sizes.get(sha) ?? 0) + end - start + 1);
  return [...sizes].sort(([, a], [, b]) => b - a).map(([sha]) => sha);
}

async function withParents({ repo }: Checkout, shas: string[]): Promise<{ oid: string; parent: string }[]> {
  const rows = await queryGitRecords(repo, ["rev-list", "--no-walk", "--parents", ...shas, "--"]);
  return rows.flatMap((row) => {
    const [oid = "", parent, second] = row.split(" ");
    return parent && !second ? { oid, parent } : [];
  });
}

/** By file, where a commit removed the lines that it wrote in `spans`. Lines that it only copied have their own reason. */
function findSources(files: FileChange[], spans: BlameSpan[], lines: string[]): Map<string, Stretch[]> {
  const ranges = joinRanges(spans);
  const asked = new Set(ranges.flatMap(({ start, end }) => lines.slice(start - 1, end).map(withoutSpaces)));
  const candidates = files
    .flatMap((file) =>
      file.hunks.flatMap((hunk) => {
        const removed = removedText(hunk);
        const shared =
          removed.length < MIN_LINES ? [] : removed.filter((line) => asked.has(withoutSpaces(line)));
        const likeness = letters(shared.join(""));
        return likeness > 0 ? { path: file.oldPath ?? file.path, hunk, removed, likeness } : [];
      }),
    )
    .sort((a, b) => b.likeness - a.likeness);
  const sources = new Map<string, Stretch[]>();
  for (const { path, hunk, removed } of candidates.slice(0, MAX_HUNKS)) {
    const blocks = (alignLines(removed, lines) ?? []).flatMap(({ disk, committed, edited }) =>
      committed && !edited && isSubstantial(lines.slice(disk.start - 1, disk.end))
        ? { disk, committed: shift(committed, hunk.oldStart - 1), edited }
        : [],
    );
    const stretches = ranges.flatMap((range) => clipStretches(blocks, range));
    if (stretches.length > 0) sources.set(path, [...(sources.get(path) ?? []), ...stretches]);
  }
  return sources;
}

const removedText = (hunk: Hunk): string[] =>
  hunk.lines.flatMap(({ kind, text }) => (kind === "removed" ? text : []));

const letters = (line: string): number => line.replace(/[^\p{L}\p{N}]/gu, "").length;

function isSubstantial(lines: string[]): boolean {
  const counts = lines.map(letters).filter(Boolean);
  return counts.length >= MIN_LINES && counts.reduce((sum, count) => sum + count, 0) >= MIN_LETTERS;
}

import { type FileChange, GitError, ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { HISTORY_DIR, projectRedactor } from "@whytrail/history";
import { listUnreadable } from "../query/overview.ts";
import type { IndexOptions } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { blame } from "./blame.ts";
import type { Checkout } from "./code-history.ts";
import { EntryCollector } from "./entry-collector.ts";
import { openCheckout } from "./explain.ts";
import { findFork } from "./fork.ts";
import { queryGitRecords, textLines } from "./git.ts";
import { findRestored, readUndone } from "./restored.ts";
import type { BlameSpan, BranchExplanation, LineRange } from "./types.ts";

const MAX_FILES = 200;
const BLAMES_AT_ONCE = 4;

export async function explainCommits(
  cwd: string,
  base: string | undefined,
  options: IndexOptions,
): Promise<BranchExplanation> {
  const checkout = await openCheckout(cwd);
  const { repo, head } = checkout;
  if (!head) return { own: [], earlier: [], untraced: 0, unreadable: [] };
  const { tip, fork } = await findFork(repo, head, base);
  const [shas, { files }] = await Promise.all([
    queryGitRecords(repo, ["rev-list", head, `^${tip}`, "--"]),
    readDiff(repo.root, { parent: fork, commit: head, context: 0, exclude: [HISTORY_DIR] }),
  ]);
  const { blamed, untraced } = await blameChanges(checkout, fork, files);
  const sources = await readSources(repo, fork, [...blamed.keys()]);
  const undone = await withIndex(repo.root, options, (db) => readUndone(db, [...blamed.values()].flat()));
  for (const [path, spans] of blamed) {
    spans.push(...(await findRestored(checkout, { spans, lines: sources.get(path) ?? [] }, undone)));
  }
  const redactor = projectRedactor(repo);
  return withIndex(repo.root, options, (db, state) => {
    const collector = new EntryCollector(db, state);
    for (const [path, spans] of blamed) collector.addCommits(path, spans);
    const earlier = collector.list(sources).map((entry) => ({
      ...entry,
      lines: entry.lines.map((range) => ({ ...range, path: redactor.text(range.path) })),
    }));
    return { own: collector.ofCommits(shas), earlier, untraced, unreadable: listUnreadable(db) };
  });
}

async function blameChanges(
  { repo, rules }: Checkout,
  commit: string,
  files: FileChange[],
): Promise<{ blamed: Map<string, BlameSpan[]>; untraced: number }> {
  const changed = files.filter((file) => !file.kind && removedLines(file).length > 0);
  const waiting = changed.slice(0, MAX_FILES);
  const blamed = new Map(waiting.map((file): [string, BlameSpan[]] => [file.oldPath ?? file.path, []]));
  const untraced = new Set([
    ...changed.slice(MAX_FILES),
    ...files.filter((file) => file.partial && file.oldOid),
  ]);
  const work = async (): Promise<void> => {
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      const path = file.oldPath ?? file.path;
      try {
        const spans = await blame(repo, rules, { commit, path }, removedLines(file));
        const known = spans.filter(({ sha }) => !rules.boundary.has(sha));
        if (known.length < spans.length) untraced.add(file);
        blamed.set(path, known);
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        untraced.add(file);
      }
    }
  };
  await Promise.all(Array.from({ length: BLAMES_AT_ONCE }, work));
  return { blamed, untraced: untraced.size };
}

async function readSources(repo: Repo, commit: string, paths: string[]): Promise<Map<string, string[]>> {
  const objects = new ObjectReader(repo.root);
  try {
    const blobs = await Promise.all(paths.map((path) => objects.read(`${commit}:${path}`)));
    return new Map(paths.map((path, at) => [path, textLines(blobs[at]?.content.toString() ?? "")]));
  } finally {
    objects.close();
  }
}

/** The old line numbers that a change removes. The diff must have no context lines. */
function removedLines({ hunks }: FileChange): LineRange[] {
  return hunks.flatMap(({ oldStart, lines }) => {
    const removed = lines.filter(({ kind }) => kind === "removed").length;
    return removed > 0 ? { start: oldStart, end: oldStart + removed - 1 } : [];
  });
}

import type { FileChange } from "@whytrail/git";
import { type ContextEntry, decisionRef, hasReason, splitRef } from "@whytrail/history";
import { decidedLines } from "./lines/decided-lines.ts";
import type { DecidedLines } from "./lines/types.ts";
import type { Guard } from "./types.ts";

/** For each decision of an entry, in order, the lines that it brought. */
export type EntryLines = (DecidedLines | null)[];

/** `files` is the diff of the entry's commit. Undefined when no decision owns any lines. */
export function linesOfEntry(entry: ContextEntry, files: FileChange[]): EntryLines | undefined {
  const lines = entry.decisions.map(
    (decision) => (hasReason(decision) && decidedLines(decision, entry, files)) || null,
  );
  return lines.some(Boolean) ? lines : undefined;
}

/** A guard for each decision that has a reason or a rejected option. */
export function guardsOfEntry(
  entry: ContextEntry,
  lines?: EntryLines,
  commit = entry.git.commit_sha,
): Guard[] {
  return entry.decisions.flatMap((decision, at) => {
    if (!hasReason(decision)) return [];
    const { context_id, changes } = entry;
    const own = lines?.[at];
    const files = decision.files?.length ? decision.files : changes.files;
    return {
      context_id,
      id: decisionRef(context_id, decision),
      commit,
      decision,
      files,
      ...(own && { lines: own }),
    };
  });
}

const SHORTEST_ID = 4;

/** Whether a `Supersedes` value means this decision: it names its entry or commit, with its key or with none. */
export function namesGuard(reference: string, { context_id, id, commit }: Guard): boolean {
  const { id: name, key } = splitRef(reference.toLowerCase());
  const own = context_id.toLowerCase();
  if (name !== own && name.length < SHORTEST_ID) return false;
  const isEntry = own.startsWith(name) || own.endsWith(name) || Boolean(commit?.startsWith(name));
  return isEntry && (!key || id.endsWith(`.${key}`));
}

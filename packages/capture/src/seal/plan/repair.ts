import { type Commit, findTreeFile, type ObjectStore } from "@whytrail/git";
import {
  appendLines,
  type ContextEntry,
  entryIdsOnLines,
  FORGOTTEN_DIR,
  type HistoryDraft,
  isSafeFileName,
  isVerdictPath,
  lowerCaseId,
  parseVerdict,
  recordLines,
  revisionTime,
  storedEntries,
  TABLE_FILE,
  withoutLines,
} from "@whytrail/history";
import { parentTreeOf } from "../git/commits.ts";
import { type HistoryDelta, type HistoryLine, historyDelta, isRecordFile } from "./history-delta.ts";

export async function hasTombstone(draft: HistoryDraft, line: HistoryLine): Promise<boolean> {
  const id = line.entry && lowerCaseId(line.entry);
  return Boolean(id && isSafeFileName(id) && (await draft.file(`${FORGOTTEN_DIR}/${id}.json`)));
}

/**
 * Returns the added lines that belong to the commit, and removes the others from the draft: forgotten entries, and
 * older ones that a pick of `sources` brought in through an archive or a union merge.
 */
export async function keepOwnLines(
  store: ObjectStore,
  draft: HistoryDraft,
  added: readonly HistoryLine[],
  sources: readonly Commit[],
): Promise<HistoryLine[]> {
  if (added.length === 0) return [];
  const deltas = await Promise.all(
    sources.map(async (source) => historyDelta(store, await parentTreeOf(store, source), source.tree)),
  );
  const own = new Set(deltas.flatMap((delta) => delta.added.map((line) => line.text)));
  const isDragged = (line: HistoryLine): boolean =>
    !own.has(line.text) && deltas.some((delta) => delta.earlier.has(line.text));
  const foreign = new Set<HistoryLine>();
  for (const line of added) if (isDragged(line) || (await hasTombstone(draft, line))) foreign.add(line);
  await draft.remove([...foreign]);
  return added.filter((line) => !foreign.has(line));
}

/** Puts back the entries that a commit removed, as a revert or a checkout of old files does, and returns them. */
export async function restoreRemoved(
  store: ObjectStore,
  draft: HistoryDraft,
  delta: HistoryDelta,
  commit: Commit,
): Promise<HistoryLine[]> {
  // A tombstone is as easily reverted as an entry, and would let the entry back in.
  for (const { path, before, after } of delta.files) {
    if (!after && path.startsWith(`${FORGOTTEN_DIR}/`)) draft.link(path, before);
    // So is a verdict, which only rode along with the commit. A damaged one may be deleted.
    if (before && !after && isVerdictPath(path) && parseVerdict("any", String(await store.read(before.oid))))
      draft.link(path, before);
  }
  const lost = await lostLines(store, draft, delta, commit);
  const [paths, texts] = [new Set(lost.map((line) => line.path)), new Set(lost.map((line) => line.text))];
  for (const { path, before } of delta.files.filter(
    (file) => isRecordFile(file.path) && paths.has(file.path),
  )) {
    // Starting from the parent's file keeps its order, and whatever in it is not a one-line record.
    const old = before && (await store.read(before.oid));
    const [had, has] = [new Set(recordLines(old)), new Set(recordLines(await draft.read(path)))];
    const gone = new Set([...had].filter((text) => !has.has(text) && !texts.has(text)));
    const added = [...has].filter((text) => !had.has(text));
    await draft.write(path, appendLines(withoutLines(old, gone), added));
  }
  if (lost.length > 0 && !(await draft.file(TABLE_FILE))) {
    draft.link(TABLE_FILE, await findTreeFile(store, await parentTreeOf(store, commit), TABLE_FILE));
  }
  return lost;
}

/** The removed lines, except entries that were edited by hand, were forgotten, or are still in another file. */
async function lostLines(
  store: ObjectStore,
  draft: HistoryDraft,
  delta: HistoryDelta,
  commit: Commit,
): Promise<HistoryLine[]> {
  const edited = new Set(entryIdsOnLines(delta.added));
  const removed: HistoryLine[] = [];
  for (const line of delta.removed) {
    if (line.entry && !edited.has(lowerCaseId(line.entry)) && !(await hasTombstone(draft, line)))
      removed.push(line);
  }
  const key = (entry: ContextEntry): string => `${lowerCaseId(entry)} ${revisionTime(entry)}`;
  const elsewhere = new Set((await storedEntries(store.cwd, commit.oid, entryIdsOnLines(removed))).map(key));
  return removed.filter(({ entry }) => entry && !elsewhere.has(key(entry)));
}

import { type Commit, commitMessage, commitTime, type ReflogStep, subtree } from "@whytrail/git";
import { readChanges } from "../extract/index.ts";
import { consumeNotes } from "../notes/index.ts";
import { HISTORY_DIR } from "../paths.ts";
import type { ContextEntry } from "../schema.ts";
import { storedEntries } from "../store/lookup.ts";
import { listPending, pendingFolder } from "../store/pending.ts";
import { describing, lineOf } from "../store/record.ts";
import { readTrailers } from "../store/trailers.ts";
import { newEntry } from "./compose.ts";
import type { SealContext } from "./context.ts";
import { draftOf } from "./describe.ts";
import { dueNotes, NO_NOTES } from "./due-notes.ts";
import { readyToStore } from "./limits.ts";
import { parentTreeOf } from "./repair.ts";
import { findCommit } from "./situation.ts";

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

/**
 * Gives pending entries to the commits just before `head` whose hook died before it stored anything. Such a commit
 * was made here, changed no history, and has a trailer or is among the `unfinished` runs that the shim counted.
 */
export async function recoverMissed(
  context: SealContext,
  head: Commit,
  steps: readonly ReflogStep[],
  unfinished: number,
): Promise<void> {
  const { repo, store } = context;
  const missed: Commit[] = [];
  let child = head;
  for (const [at, step] of steps.slice(1).entries()) {
    const commit =
      step.oid === child.parents[0] &&
      step.message.startsWith("commit") &&
      (await findCommit(store, step.oid));
    if (!commit || commit.parents.length > 1) break;
    const before = await subtree(store, await parentTreeOf(store, commit), HISTORY_DIR);
    const isKnown =
      before !== (await subtree(store, commit.tree, HISTORY_DIR)) ||
      listPending(repo).some((pending) => pending.commit === commit.oid);
    if (isKnown || (at >= unfinished && readTrailers(commitMessage(commit)).ids.length === 0)) break;
    missed.unshift(commit);
    child = commit;
  }
  for (const commit of missed) await pendEarlierCommit(context, commit, head.oid, true);
}

/** Makes a pending entry for a commit that has none. `withNotes` gives it the notes that were written before it. */
export async function pendEarlierCommit(
  context: SealContext,
  commit: Commit,
  tip: string,
  withNotes: boolean,
): Promise<ContextEntry> {
  const { repo, store, redactor } = context;
  const changes = await readChanges(repo, store.reader, commit.parents[0], commit.oid);
  const made = commitTime(commit);
  const scope = { changes: changes.files, kind: "commit", writtenBefore: made.getTime() + 1000 } as const;
  const { notes } = withNotes ? await dueNotes(context, [], scope) : NO_NOTES;
  const named = readTrailers(commitMessage(commit)).ids.findLast((id) => UUID_V7.test(id));
  const isTaken = named && (await storedEntries(repo.root, tip, [named])).length > 0;
  const draft = draftOf(
    { ...context, now: made, namesProducer: false },
    {
      commit,
      changes,
      inherited: [],
      earlierMessages: [],
      notes: notes.map((note) => note.findings),
      reverts: [],
      freshId: isTaken ? undefined : named,
    },
  );
  const entry = readyToStore(describing(newEntry(draft), commit.oid), redactor);
  const lines = [lineOf(entry)];
  pendingFolder.save(repo, {
    name: draft.id,
    commit: commit.oid,
    lines,
    notes: notes.map((note) => note.id),
  });
  await consumeNotes(repo, notes);
  return entry;
}

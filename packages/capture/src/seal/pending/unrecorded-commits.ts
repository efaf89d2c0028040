import { statSync, writeFileSync } from "node:fs";
import { draftEntry, newEntry, redactAndLimit } from "@whytrail/entry-builder";
import type { CommitChanges } from "@whytrail/extract";
import {
  type Commit,
  commitMessage,
  commitTime,
  findSubtree,
  type ReflogStep,
  type Repo,
} from "@whytrail/git";
import {
  HISTORY_DIR,
  listPending,
  pendingFolder,
  readTrailers,
  statePath,
  storedEntries,
  toEntryLine,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import { readIfPresent, removeIfPresent } from "@whytrail/system";
import { hasNotes } from "../../notes/status.ts";
import { consumeNotes } from "../../notes/store.ts";
import type { Note } from "../../notes/types.ts";
import { readCommitChanges } from "../git/commit-changes.ts";
import { findCommit, parentTreeOf } from "../git/commits.ts";
import { liveMarks } from "../handover/message-marks.ts";
import { selectPastCommitNotes } from "../plan/due-notes.ts";
import { markQuotes, NO_QUOTES } from "../plan/due-quotes.ts";

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

/** post-commit.sh adds a byte to this file for each run of Node that does not reach its end. */
const UNFINISHED = "unfinished";
/** The last commit that the hooks saw and gave no entry, which nothing else would tell from a missed one. post-commit.sh writes it too. */
const PASSED = "passed";
const MAX_UNLOGGED = 20;

export function markPassed(repo: Repo, commit: string): void {
  writeFileSync(statePath(repo, PASSED), `${commit}\n`);
}

/**
 * Gives pending entries to the commits up to `tip` whose hooks died before they stored anything. Such a commit was made
 * here, changed no history, and has a trailer or is among the unfinished runs. One that ran no hooks at all, as a
 * library's, gets an entry if there are notes about it.
 */
export async function recoverMissedCommits(
  context: WriteContext,
  tip: string | undefined,
  steps: readonly ReflogStep[],
): Promise<void> {
  const { repo, store } = context;
  const unfinished = statSync(statePath(repo, UNFINISHED), { throwIfNoEntry: false })?.size ?? 0;
  const missed: { commit: Commit; needsNotes: boolean }[] = [];
  const passed = context.recordsAll ? undefined : readIfPresent(statePath(repo, PASSED))?.toString().trim();
  let oid = tip;
  for (const [at, step] of [...(await unloggedSteps(context, tip, steps)), ...steps].entries()) {
    const commit = step.oid === oid && step.message.startsWith("commit") && (await findCommit(store, oid));
    if (!commit || commit.parents.length > 1 || commit.oid === passed) break;
    const before = await findSubtree(store, await parentTreeOf(store, commit), HISTORY_DIR);
    if (before !== (await findSubtree(store, commit.tree, HISTORY_DIR))) break;
    if (listPending(repo).some((pending) => pending.commit === commit.oid)) break;
    const { ids } = readTrailers(commitMessage(commit));
    // Another agent's post-commit may be describing it just now.
    if (liveMarks(repo).some(({ id }) => id && ids.includes(id))) break;
    const ranNoHook = at >= unfinished && ids.length === 0;
    if (ranNoHook && !hasNotes(repo)) break;
    missed.unshift({ commit, needsNotes: context.recordsAll ? ranNoHook : ids.length === 0 });
    oid = commit.parents[0];
  }
  for (const { commit, needsNotes } of missed) {
    const changes = await readCommitChanges(context, commit);
    const notes = await selectPastCommitNotes(context, commit, changes);
    if (notes.length > 0 || !needsNotes)
      await addPendingEntry(context, commit, tip ?? commit.oid, notes, changes);
  }
  if (unfinished > 0) removeIfPresent(statePath(repo, UNFINISHED));
}

/** The commits since HEAD's last step, made by a library that keeps no reflog. Newest first. */
async function unloggedSteps(
  { repo, store }: WriteContext,
  tip: string | undefined,
  [last]: readonly ReflogStep[],
): Promise<Pick<ReflogStep, "oid" | "message">[]> {
  const found: string[] = [];
  let oid = last && tip !== last.oid && hasNotes(repo) ? tip : undefined;
  while (oid && oid !== last?.oid && found.length < MAX_UNLOGGED) {
    found.push(oid);
    oid = (await findCommit(store, oid))?.parents[0];
  }
  return oid === last?.oid ? found.map((each) => ({ oid: each, message: "commit" })) : [];
}

/** Makes a pending entry for a commit that has none. */
export async function addPendingEntry(
  context: WriteContext,
  commit: Commit,
  tip: string,
  notes: readonly Note[] = [],
  known?: CommitChanges,
  quoted = NO_QUOTES,
): Promise<void> {
  const { repo, redactor } = context;
  const changes = known ?? (await readCommitChanges(context, commit));
  const made = commitTime(commit);
  const named = readTrailers(commitMessage(commit)).ids.findLast((id) => UUID_V7.test(id));
  const isTaken = named && (await storedEntries(repo.root, tip, [named])).length > 0;
  const draft = draftEntry(
    { ...context, now: made, namesProducer: false },
    {
      commit,
      changes,
      inherited: [],
      earlierMessages: [],
      notes: [...notes, ...quoted.quotes].map(({ findings }) => findings),
      reverts: [],
      freshId: isTaken ? undefined : named,
    },
  );
  const entry = redactAndLimit(withCommitSha(newEntry(draft), commit.oid), redactor);
  const lines = [toEntryLine(entry)];
  pendingFolder.save(repo, {
    name: draft.id,
    commit: commit.oid,
    lines,
    notes: notes.map((note) => note.id),
  });
  markQuotes(context, quoted, draft.id);
  await consumeNotes(repo, notes);
}

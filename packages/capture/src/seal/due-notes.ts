import { handedOn } from "@whytrail/entry-builder";
import type { CommitChanges } from "@whytrail/extract";
import { type Commit, commitTime } from "@whytrail/git";
import { bytesOf, isOurs, type SealContext } from "@whytrail/history";
import { type CommitNotes, notesForCommit } from "../notes/for-commit.ts";
import type { CommitScope } from "../notes/pairing.ts";
import { NOTES_BYTES } from "../notes/select.ts";
import { hasNotes } from "../notes/standing.ts";
import type { Note } from "../notes/types.ts";
import { type Candidate, isInCommit } from "./candidates.ts";
import { filesBetween } from "./commit-changes.ts";
import type { Situation } from "./situation.ts";

const NO_NOTES: CommitNotes = { notes: [], overBudget: 0, passed: 0 };

/** The notes that a commit takes, in the room that its inherited entries leave. */
export async function dueNotes(
  context: SealContext,
  inherited: readonly Candidate[],
  scope: Omit<CommitScope, "reader" | "budgetBytes">,
): Promise<CommitNotes> {
  const [only, another] = inherited;
  // Another tool's entry is never edited.
  if (context.configError || (only && !another && !isOurs(only.entry))) return NO_NOTES;
  const held = inherited.reduce((sum, { entry }) => sum + bytesOf(handedOn(entry, false)), 0);
  return notesForCommit(context.repo, context.redactor, {
    ...scope,
    reader: context.store.reader,
    budgetBytes: NOTES_BYTES - held,
  });
}

export async function notesOfCommit(
  context: SealContext,
  inherited: readonly Candidate[],
  { commit, changes, situation }: { commit: Commit; changes: CommitChanges; situation: Situation },
): Promise<CommitNotes> {
  if (!hasNotes(context.repo)) return NO_NOTES;
  const { replaced, picked, reverted, rebaseStart: writtenAfter } = situation;
  if (replaced && commit.parents.length < 2) {
    const since = await filesBetween(context, replaced.oid, commit.oid);
    const amendedFiles = changes.files.map(({ path }) => path);
    return dueNotes(context, inherited, { changes: since, kind: "amend", amendedFiles, writtenAfter });
  }
  // `cherry-pick -n` leaves no trace but the entry that it brought.
  const isPick = picked || (!situation.undone && inherited.some(isInCommit));
  const isMerge = commit.parents.length > 1 || situation.squashed;
  const kind = isMerge ? "merge" : isPick ? "pick" : reverted.length > 0 ? "revert" : "commit";
  return dueNotes(context, inherited, { changes: changes.files, kind, writtenAfter });
}

/** For a commit that is described some time after it was made. */
export async function notesOfEarlier(
  context: SealContext,
  commit: Commit,
  { files }: CommitChanges,
): Promise<Note[]> {
  const writtenBefore = commitTime(commit).getTime() + 1000;
  return (await dueNotes(context, [], { changes: files, kind: "commit", writtenBefore, made: commit.oid }))
    .notes;
}

import { inheritedFindings } from "@whytrail/entry-builder";
import type { CommitChanges } from "@whytrail/extract";
import { type Commit, commitTime } from "@whytrail/git";
import { isOwnEntry, jsonByteLength, type WriteContext } from "@whytrail/history";
import { type CommitNotes, notesForCommit } from "../../notes/match/for-commit.ts";
import type { CommitScope } from "../../notes/match/pairing.ts";
import { NOTES_BYTES } from "../../notes/match/select.ts";
import { hasNotes } from "../../notes/status.ts";
import type { Note } from "../../notes/types.ts";
import type { CommitCircumstances } from "../git/circumstances.ts";
import { filesBetween } from "../git/commit-changes.ts";
import { type EntryCandidate, isInCommit } from "./candidates.ts";

const NO_NOTES: CommitNotes = { notes: [], overBudget: 0, passed: 0 };

/** The notes that a commit takes, within the size limit less the size of its inherited entries. */
export async function dueNotes(
  context: WriteContext,
  inherited: readonly EntryCandidate[],
  scope: Omit<CommitScope, "reader" | "budgetBytes">,
): Promise<CommitNotes> {
  const [only, another] = inherited;
  // Another tool's entry is never edited.
  if (context.configError || (only && !another && !isOwnEntry(only.entry))) return NO_NOTES;
  const held = inherited.reduce((sum, { entry }) => sum + jsonByteLength(inheritedFindings(entry, false)), 0);
  return notesForCommit(context.repo, context.redactor, {
    ...scope,
    reader: context.store.reader,
    budgetBytes: NOTES_BYTES - held,
  });
}

export async function selectCommitNotes(
  context: WriteContext,
  inherited: readonly EntryCandidate[],
  { commit, changes, situation }: { commit: Commit; changes: CommitChanges; situation: CommitCircumstances },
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
export async function selectPastCommitNotes(
  context: WriteContext,
  commit: Commit,
  { files }: CommitChanges,
): Promise<Note[]> {
  const writtenBefore = commitTime(commit).getTime() + 1000;
  return (await dueNotes(context, [], { changes: files, kind: "commit", writtenBefore, made: commit.oid }))
    .notes;
}

import { bytesOf, type CommitNotes, type CommitScope, NOTES_BYTES, notesForCommit } from "../notes/index.ts";
import { isOurs } from "../store/record.ts";
import type { Candidate } from "./candidates.ts";
import { handedOn } from "./compose.ts";
import type { SealContext } from "./context.ts";

export const NO_NOTES: CommitNotes = { notes: [], overBudget: 0, passed: 0 };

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

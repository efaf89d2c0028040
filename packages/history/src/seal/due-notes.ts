import { bytesOf, NOTES_BYTES, type Note, notesForCommit } from "../notes/index.ts";
import { isOurs } from "../store/record.ts";
import type { Candidate } from "./candidates.ts";
import { handedOn } from "./compose.ts";
import type { SealContext } from "./context.ts";

export interface DueNotes {
  notes: Note[];
  overBudget: number;
}

export const NO_NOTES: DueNotes = { notes: [], overBudget: 0 };

/** The notes that a commit of these files takes. With `isInTime`, only those that were written when it says. */
export async function dueNotes(
  context: SealContext,
  inherited: readonly Candidate[],
  files: ReadonlySet<string>,
  isInTime?: (time: number) => boolean,
): Promise<DueNotes> {
  const [only, another] = inherited;
  // Another tool's entry is never edited.
  if (context.configError || (only && !another && !isOurs(only.entry))) return NO_NOTES;
  const held = inherited.reduce((sum, { entry }) => sum + bytesOf(handedOn(entry, false)), 0);
  const due = await notesForCommit(context.repo, context.redactor, {
    files: [...files],
    budgetBytes: NOTES_BYTES - held,
  });
  // A run commits only its own work, so the user's notes wait for the user's commit.
  const named = process.env.WHYTRAIL_ONLY_NOTES?.split(",");
  if (named) return { notes: due.notes.filter(({ id }) => named.includes(id)), overBudget: 0 };
  return isInTime
    ? { notes: due.notes.filter((note) => isInTime(Date.parse(note.time))), overBudget: 0 }
    : due;
}

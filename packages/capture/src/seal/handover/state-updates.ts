import type { Repo } from "@whytrail/git";
import {
  isSafeFileName,
  type Leftover,
  type LocalVerdict,
  leftoverFolder,
  type Pending,
  pendingFolder,
  removeLeftover,
} from "@whytrail/history";
import { consumeNotes } from "../../notes/store.ts";
import type { Note } from "../../notes/types.ts";
import { markCarried } from "../pending/lost-entries.ts";
import { markVerdictsCarried } from "../pending/verdicts.ts";

/**
 * The notes and local records to update once a commit's entry is stored, in the commit or as pending. Applying them
 * twice is safe.
 */
export interface StateUpdates {
  notes: Note[];
  leftovers: Leftover[];
  /** The leftovers that joined the entry. */
  inheritedIds: string[];
  /** The pending records that joined the entry, by name. */
  replaced: string[];
  /** The pending records that the commit carries. */
  carried: Pending[];
  /** The verdicts that the commit is the first to carry. Absent in what an earlier version left. */
  verdicts?: LocalVerdict[];
}

export const hasStateUpdates = (chores: StateUpdates): boolean =>
  Object.values(chores).some((list) => list.length > 0);

/**
 * Saves as pending the lines that `commit` lacks (`owed`), and only then removes the notes and records that they came
 * from.
 */
export async function applyStateUpdates(
  repo: Repo,
  commit: string,
  chores: StateUpdates,
  owed?: Pick<Pending, "name" | "lines" | "corrections">,
): Promise<void> {
  const notes = chores.notes.map((note) => note.id);
  if (owed?.lines.length || owed?.corrections) pendingFolder.save(repo, { ...owed, commit, notes });
  for (const leftover of chores.leftovers) leftoverFolder.save(repo, leftover);
  await consumeNotes(repo, chores.notes);
  for (const id of chores.inheritedIds.filter(isSafeFileName)) removeLeftover(repo, id);
  for (const name of chores.replaced) pendingFolder.remove(repo, name);
  markCarried(repo, chores.carried, commit);
  markVerdictsCarried(repo, chores.verdicts ?? []);
}

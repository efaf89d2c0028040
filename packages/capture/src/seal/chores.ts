import type { Repo } from "@whytrail/git";
import {
  isFileName,
  type Leftover,
  leftoverFolder,
  type Pending,
  pendingFolder,
  removeLeftover,
} from "@whytrail/history";
import { consumeNotes } from "../notes/store.ts";
import type { Note } from "../notes/types.ts";
import { markCarried } from "./rescue.ts";

/** What changes in the local state once a commit's entry is safe, in the commit or pending. Safe to repeat. */
export interface Chores {
  notes: Note[];
  leftovers: Leftover[];
  /** The leftovers that joined the entry. */
  inheritedIds: string[];
  /** The pending records that joined the entry, by name. */
  replaced: string[];
  /** The pending records that the commit carries. */
  carried: Pending[];
}

export const hasChores = (chores: Chores): boolean => Object.values(chores).some((list) => list.length > 0);

/** Stores the lines that `commit` is still owed, and only then clears the places that they came from. */
export async function doChores(
  repo: Repo,
  commit: string,
  chores: Chores,
  owed?: Pick<Pending, "name" | "lines" | "corrections">,
): Promise<void> {
  const notes = chores.notes.map((note) => note.id);
  if (owed?.lines.length || owed?.corrections) pendingFolder.save(repo, { ...owed, commit, notes });
  for (const leftover of chores.leftovers) leftoverFolder.save(repo, leftover);
  await consumeNotes(repo, chores.notes);
  for (const id of chores.inheritedIds.filter(isFileName)) removeLeftover(repo, id);
  for (const name of chores.replaced) pendingFolder.remove(repo, name);
  markCarried(repo, chores.carried, commit);
}

/** Pending records sort by their names, oldest first. */
export const pendingName = (now: Date, commit: string): string => `${now.getTime()}-${commit.slice(0, 12)}`;

import type { Repo } from "@whytrail/git";
import { removeNote } from "../notes/store.ts";
import { findNote } from "../notes/stranded.ts";
import { removeStandIns } from "../seal/pending/standalone.ts";
import { addLateNote, type EntryFinder } from "./late-note.ts";

/** Moves a waiting or stranded note into the entry of a commit that is already made. */
export async function attachNote(
  repo: Repo,
  id: string,
  revision: string,
  find: EntryFinder,
): ReturnType<typeof addLateNote> {
  const note = await findNote(repo, id);
  const added = await addLateNote(repo, revision, note, find);
  removeStandIns(repo, [note]);
  await removeNote(repo, note.id);
  return added;
}

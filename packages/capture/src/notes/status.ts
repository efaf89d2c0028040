import type { Repo } from "@whytrail/git";
import { leftoverFolder, pendingWithNotes } from "@whytrail/history";
import { DETACHED, foldersWithLogs } from "./storage/folders.ts";
import { readNoteRecords } from "./storage/records.ts";
import type { StrandedNote } from "./types.ts";

// Quick questions about the notes, which start no git process and load no redactor.

export function hasNotes(repo: Repo): boolean {
  return foldersWithLogs(repo).size > 0 || readNoteRecords(repo).notes.length > 0;
}

export function mayHaveStranded(repo: Repo): boolean {
  return hasNotes(repo) || leftoverFolder.read(repo).records.length > 0 || pendingWithNotes(repo).length > 0;
}

/** The paths of records that are damaged, or of a later release. */
export function unreadableNotes(repo: Repo): string[] {
  return readNoteRecords(repo).unreadable;
}

export function whyStranded({ gone, branch }: StrandedNote): string {
  if (gone === "commit") return "its commit is on no branch, and the changes were not committed again";
  if (gone === "work") return "the changes that it was written about are gone";
  return branch === DETACHED
    ? "it was written on a detached HEAD that was left"
    : `its branch ${branch} is gone`;
}

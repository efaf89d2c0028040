import type { Repo } from "@whytrail/git";
import { leftoverFolder, pendingWithNotes } from "@whytrail/history";
import { readKept } from "./kept.ts";
import { DETACHED, foldersWithLogs } from "./location.ts";
import type { StrandedNote } from "./types.ts";

// What can be said of the notes without git or the redactor.

export function hasNotes(repo: Repo): boolean {
  return foldersWithLogs(repo).size > 0 || readKept(repo).notes.length > 0;
}

export function mayHaveStranded(repo: Repo): boolean {
  return hasNotes(repo) || leftoverFolder.read(repo).records.length > 0 || pendingWithNotes(repo).length > 0;
}

/** The paths of records that are damaged, or of a later release. */
export function unreadableNotes(repo: Repo): string[] {
  return readKept(repo).unreadable;
}

export function whyStranded({ gone, branch }: StrandedNote): string {
  if (gone === "commit") return "its commit is on no branch, and the changes were not committed again";
  if (gone === "work") return "the changes that it was written about are gone";
  return branch === DETACHED
    ? "it was written on a detached HEAD that was left"
    : `its branch ${branch} is gone`;
}

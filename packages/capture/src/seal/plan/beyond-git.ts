import { inheritedFindings } from "@whytrail/entry-builder";
import { revertedShas } from "@whytrail/extract";
import { type Commit, commitMessage } from "@whytrail/git";
import { isOwnEntry, readTrailers } from "@whytrail/history";
import type { CommitCircumstances } from "../git/circumstances.ts";
import { type EntryCandidate, isInCommit } from "./candidates.ts";

/** Whether a commit without new notes still needs an entry under `history.record: "reasons"`. */
export function holdsMoreThanGit(
  { commit, situation }: { commit: Commit; situation: CommitCircumstances },
  inherited: readonly EntryCandidate[],
  reverts: readonly string[],
): boolean {
  const message = commitMessage(commit);
  if (reverts.length > 0 && revertedShas(message).length === 0) return true;
  const named = readTrailers(
    `${message}\n${situation.replaced ? commitMessage(situation.replaced) : ""}`,
  ).ids;
  // An entry whose file or trailer the commit has already is kept up to date, whatever it holds.
  return inherited.some(
    (candidate) =>
      isInCommit(candidate) ||
      named.includes(candidate.id) ||
      !isOwnEntry(candidate.entry) ||
      // Without a branch it was read from git and stored on purpose, as for a decision that supersedes it.
      !candidate.entry.git.branch ||
      Object.values(inheritedFindings(candidate.entry, false)).some((found) => found.length > 0),
  );
}

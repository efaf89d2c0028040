import { type Commit, commitMessage, commitTime, type Repo, recentReflogSteps } from "@whytrail/git";
import { listPending, readTrailers } from "@whytrail/history";
import { readCommitChanges } from "../seal/git/commit-changes.ts";
import { findCommit } from "../seal/git/commits.ts";
import { recordCommit } from "../seal/hooks/post-commit.ts";
import { addPendingEntry } from "../seal/pending/unrecorded-commits.ts";
import { selectPastCommitNotes } from "../seal/plan/due-notes.ts";
import { dueQuotes } from "../seal/plan/due-quotes.ts";
import { withHistory } from "./with-history.ts";

/** A command line may go on to run tests or push after its commit. */
const RECENT_MS = 30 * 60_000;

const firstWords = (message: string): string => message.trim().split("\n", 1)[0]?.trim() ?? "";

/**
 * Gives pending entries to the commits that a command has just made with git's hooks off. `messages` has one for each
 * commit that it tried, or undefined where that is not known. No commit is changed, since it may be pushed already.
 */
export async function recordUnhookedCommits(
  repo: Repo,
  messages: readonly (string | undefined)[],
): Promise<void> {
  const steps = (await recentReflogSteps(repo)).filter(({ message }) => /^commit[ :]/.test(message));
  const isNewAtHead = await withHistory(repo, async (context, head) => {
    const isJustMade = (commit: Commit, isAmend: boolean): boolean => {
      const message = commitMessage(commit);
      // The command may have failed, and left somebody else's commit at HEAD.
      return (
        Date.now() - commitTime(commit).getTime() < RECENT_MS &&
        messages.some((tried) => tried === undefined || firstWords(tried) === firstWords(message)) &&
        (isAmend || readTrailers(message).ids.length === 0) &&
        !listPending(repo).some((pending) => pending.commit === commit.oid)
      );
    };
    const made: Commit[] = [];
    for (const { oid, message } of steps.slice(0, messages.length)) {
      const commit = await findCommit(context.store, oid);
      if (commit && isJustMade(commit, message.startsWith("commit (amend)"))) made.unshift(commit);
    }
    for (const commit of made.filter(({ oid, parents }) => oid !== head.oid && parents.length < 2)) {
      const changes = await readCommitChanges(context, commit);
      const notes = await selectPastCommitNotes(context, commit, changes);
      const quoted = await dueQuotes(context, { commit, changes, inherited: [] });
      if (notes.length + quoted.quotes.length > 0 || context.recordsAll)
        await addPendingEntry(context, commit, head.oid, notes, changes, quoted);
    }
    return made.some(({ oid }) => oid === head.oid);
  });
  if (isNewAtHead) await recordCommit(repo, { pid: undefined, isStaged: false, checked: undefined });
}

import { pastCommitEntry } from "@whytrail/entry-builder";
import { type Commit, commitMessage, shallowBoundary } from "@whytrail/git";
import {
  type ContextEntry,
  FORGOTTEN_TITLE,
  ForgottenText,
  forgottenIds,
  readFingerprints,
  type WriteContext,
} from "@whytrail/history";
import { NO_CHANGES, readCommitChanges } from "../git/commit-changes.ts";

/** The entry to store for a commit that has none. Like the one that search shows, it repeats nothing that was forgotten. */
export async function entryFromGit(context: WriteContext, commit: Commit, id: string): Promise<ContextEntry> {
  const { repo } = context;
  const forgotten = new ForgottenText(await readFingerprints(repo, forgottenIds(repo)));
  const message = commitMessage(commit);
  const kept = forgotten.remove(message);
  const shown: Commit =
    kept === message
      ? commit
      : {
          ...commit,
          headers: commit.headers.filter((line) => !line.startsWith("encoding ")),
          rawMessage: Buffer.from(kept || FORGOTTEN_TITLE).toString("latin1"),
        };
  const lacksParent = shallowBoundary(repo).has(commit.oid);
  const changes = lacksParent ? NO_CHANGES : await readCommitChanges(context, commit);
  return forgotten.withoutQuotes(pastCommitEntry(context, shown, { id, changes, reverts: [] }));
}

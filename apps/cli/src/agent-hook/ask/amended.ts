import { type Commit, commitMessage, type Repo } from "@whytrail/git";
import { listPending, parseEntryLine, readTrailers, saysWhy, storedEntries } from "@whytrail/history";

/** Whether a commit's entry, stored or pending, says why. An amend inherits it. */
export async function entrySaysWhy(repo: Repo, commit: Commit): Promise<boolean> {
  const pending = listPending(repo)
    .filter((record) => record.commit === commit.oid)
    .flatMap(({ lines }) => lines.flatMap((line) => parseEntryLine(line) ?? []));
  const { ids } = readTrailers(commitMessage(commit));
  return pending.some(saysWhy) || (await storedEntries(repo.root, commit.oid, ids)).some(saysWhy);
}

import { isEntryId } from "@whytrail/extract";
import { git, type Repo } from "@whytrail/git";
import { getEntry } from "@whytrail/search";

/** The commit of the entry whose id was typed. Anything else, and whatever git itself knows, is returned as it is. */
export async function revisionOf(repo: Repo, typed: string): Promise<string> {
  if (!isEntryId(typed)) return typed;
  const verify = ["rev-parse", "-q", "--verify", `${typed}^{commit}`];
  if (await git(repo.root, verify, { okCodes: [1, 128] })) return typed;
  return (await getEntry(repo.root, typed, { partial: true }))?.entry.git.commit_sha ?? typed;
}

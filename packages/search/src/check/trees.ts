import { type Conflict, changeFromGit, guardDiffSettings } from "@whytrail/check";
import { ObjectReader, type Repo, readDiff } from "@whytrail/git";
import type { IndexOptions } from "../types.ts";
import { checkChange } from "./check-change.ts";

export interface Trees {
  /** A commit or a tree. Undefined before a first commit. */
  parent: string | undefined;
  commit: string;
  /** The commits between the two, whose decisions raise no conflict. */
  ownCommits?: string[];
}

/** As `checkChange`, for work that is in a tree but on no branch, such as a commit that is yet to be made. */
export async function checkTrees(
  repo: Repo,
  { parent, commit, ownCommits }: Trees,
  options: IndexOptions = {},
): Promise<Conflict[]> {
  const objects = new ObjectReader(repo.root);
  try {
    const { files } = await readDiff(repo.root, { ...guardDiffSettings(), parent, commit });
    const change = changeFromGit(objects, files, { before: parent, after: commit });
    return await checkChange(repo, { change, ownCommits }, options);
  } finally {
    objects.close();
  }
}

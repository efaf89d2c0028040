import { changeFromGit, guardDiffSettings, isGuardedFile } from "@whytrail/check";
import { type ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { findFork } from "../why/fork.ts";
import { MAX_FILE_BYTES, queryGitRecords, resolveCommit } from "../why/git.ts";
import type { ReadChange } from "./types.ts";

const MAX_PATCH_BYTES = 32 * 1024 * 1024;

/** What the commits of this branch change since it forked from `base`. */
export async function readBranch(
  repo: Repo,
  objects: ObjectReader,
  base: string | undefined,
): Promise<ReadChange> {
  const head = await resolveCommit(repo, "HEAD");
  if (!head)
    throw new UserError(
      "This branch has no commit yet. Without a base, `whytrail check` reads the uncommitted work.",
    );
  const { tip, fork } = await findFork(repo, head, base);
  const limits = { maxPatchBytes: MAX_PATCH_BYTES, maxFileBytes: MAX_FILE_BYTES };
  const [ownCommits, { files }] = await Promise.all([
    queryGitRecords(repo, ["rev-list", head, `^${tip}`, "--"]),
    readDiff(repo.root, { ...guardDiffSettings(), ...limits, parent: fork, commit: head }),
  ]);
  return {
    change: changeFromGit(objects, files, { before: fork, after: head }),
    unreadFiles: files.filter((file) => file.partial && isGuardedFile(file)).map(({ path }) => path),
    ownCommits,
  };
}

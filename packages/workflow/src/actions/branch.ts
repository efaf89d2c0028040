import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathDigest } from "@whytrail/engine";
import { currentBranch, findRepo, git, type Repo } from "@whytrail/git";
import { CONFIG_FILE } from "@whytrail/history";
import { readIfPresent, replaceFile, UserError } from "@whytrail/system";
import {
  defaultBranch,
  enterBranch,
  NO_HOOKS,
  prepareLastingWorktree,
  refuseDuringGitOperation,
  unusedBranch,
  workFolder,
} from "@whytrail/workspace";
import { isBranchName } from "../schema.ts";
import { safePath } from "../state/files.ts";

export interface Placed {
  repo: Repo;
  branch: string | undefined;
  notes: string[];
}

/** A pull request needs a branch of its own, so the default branch and a detached HEAD are left. */
export async function inCheckout(repo: Repo, slug: string, base: string | undefined): Promise<Placed> {
  const [current, usual] = await Promise.all([currentBranch(repo), defaultBranch(repo)]);
  if (current && (current !== usual || !base)) {
    return {
      repo,
      branch: isBranchName(current) ? current : undefined,
      notes: [`It stays on the branch ${current}.`],
    };
  }
  // Otherwise a merge or rebase in progress would end on the new branch.
  await refuseDuringGitOperation(repo);
  const branch = await unusedBranch(repo, `workflow/${slug}`);
  await enterBranch(repo, branch);
  const from = current ?? "a detached HEAD";
  return {
    repo,
    branch,
    notes: [`Switched from ${from} to a new branch, ${branch}. Your files are as they were.`],
  };
}

export async function inWorktree(
  { repo, env }: { repo: Repo; env: NodeJS.ProcessEnv },
  id: string,
  slug: string,
  base: string | undefined,
): Promise<Placed> {
  if (!base) throw new UserError("A worktree starts from a commit, and there is none yet. Commit first.");
  const branch = await unusedBranch(repo, `workflow/${slug}`);
  const dir = join(workFolder(env), "worktrees", pathDigest(repo.commonDir), id);
  mkdirSync(dirname(dir), { recursive: true });
  await git(repo.root, [...NO_HOOKS, "worktree", "add", "--quiet", "-b", branch, dir, base]);
  await prepareLastingWorktree({ cwd: repo.root, repo }, dir);
  const made = await findRepo(dir);
  const notes = [
    `Made the branch ${branch} from HEAD, without your uncommitted changes, in the worktree ${made.root}`,
  ];
  // What the config redacts must hold there too, committed or not.
  const config = readIfPresent(join(repo.root, CONFIG_FILE));
  if (config && !readIfPresent(join(made.root, CONFIG_FILE))?.equals(config)) {
    replaceFile(safePath(made, CONFIG_FILE), config);
    notes.push(`Copied your ${CONFIG_FILE} there, since it differs from the committed one.`);
  }
  return { repo: made, branch, notes };
}

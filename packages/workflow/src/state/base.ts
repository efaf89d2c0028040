import { currentBranch, git, gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { CONTEXT_DIR } from "@whytrail/history";
import { defaultBranch } from "@whytrail/workspace";
import { WORKFLOW_FILE } from "./store.ts";
import type { LocatedWorkflow } from "./types.ts";

/**
 * The commit that the workflow's changes are counted from. That is the one it started on, until the branch is rebased
 * or takes in the default branch: others' commits must not pass for its work, nor its work for theirs.
 */
export async function findBase({
  repo,
  workflow: { base },
  folder,
}: LocatedWorkflow): Promise<string | undefined> {
  if (!base || base === (await readHeadOid(repo))) return base;
  const fork = await forkPoint(repo);
  if (!fork || fork === base) return base;
  const [isMerged, isPresent] = await Promise.all([
    exists(repo, `${fork}:${folder}/${WORKFLOW_FILE}`),
    exists(repo, `${base}^{commit}`),
  ]);
  if (isMerged && isPresent) return base;
  if (!isPresent) return fork;
  const common = await git(repo.root, ["merge-base", base, "HEAD"], { okCodes: [1] });
  const isAsItWas =
    common === base && (await git(repo.root, ["merge-base", base, fork], { okCodes: [1] })) === fork;
  return isAsItWas ? base : ((await rewritten(repo, base, fork)) ?? fork);
}

const exists = async (repo: Repo, name: string): Promise<boolean> =>
  !!(await git(repo.root, ["rev-parse", "-q", "--verify", name], { okCodes: [1, 128] }));

/** Where HEAD leaves the default branch, the local one or a remote's, whichever is later. */
async function forkPoint(repo: Repo): Promise<string | undefined> {
  const [usual, current] = await Promise.all([defaultBranch(repo), currentBranch(repo)]);
  if (!usual || usual === current) return undefined;
  const names = [`refs/heads/${usual}`, `refs/remotes/*/${usual}`];
  const tips = await gitRecords(repo.root, ["for-each-ref", "--format=%(objectname)", ...names]);
  if (tips.length === 0) return undefined;
  return (await git(repo.root, ["merge-base", "HEAD", ...tips], { okCodes: [1, 128] })) || undefined;
}

/** The last of the branch's first commits that make the same changes as those which led up to `base`. */
async function rewritten(repo: Repo, base: string, fork: string): Promise<string | undefined> {
  const flags = ["--cherry-mark", "--right-only", "--topo-order", "--reverse"];
  const range = [`${base}...HEAD`, `^${fork}`, "--", ".", `:(exclude)${CONTEXT_DIR}`];
  const marked = await gitRecords(repo.root, ["rev-list", ...flags, ...range]);
  const firstNew = marked.findIndex((line) => !line.startsWith("="));
  return (firstNew < 0 ? marked : marked.slice(0, firstNew)).at(-1)?.slice(1);
}

import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { git, type Repo } from "@whytrail/git";
import { listIfPresent, readIfPresent } from "@whytrail/system";
import { isPathBlocked, lstatIfPresent, nulList } from "./paths.ts";
import { NO_HOOKS, type TreeStore } from "./trees/store.ts";
import type { CheckoutStart } from "./types.ts";

export async function addWorktree(repo: Repo, dir: string, commit: string): Promise<void> {
  removeWorktree(repo, dir);
  mkdirSync(dirname(dir), { recursive: true });
  await git(repo.root, [...NO_HOOKS, "worktree", "add", "--quiet", "--detach", dir, commit]);
}

/** The main one too. A detached one has no branch. */
export async function listWorktrees(repo: Repo): Promise<{ root: string; branch: string | undefined }[]> {
  const blocks = (await git(repo.root, ["worktree", "list", "--porcelain"])).split("\n\n");
  return blocks.map((block) => ({
    root: resolve(/^worktree (.+)$/m.exec(block)?.[1] ?? repo.root),
    branch: /^branch refs\/heads\/(.+)$/m.exec(block)?.[1],
  }));
}

/** Also one that is half made or broken. `git worktree prune` would take the user's unmounted worktrees too. */
export function removeWorktree(repo: Repo, dir: string): void {
  if (!existsSync(dirname(dir))) return;
  const link = join(realpathSync.native(dirname(dir)), basename(dir), ".git");
  const entries = join(repo.commonDir, "worktrees");
  for (const entry of listIfPresent(entries).map((name) => join(entries, name))) {
    const target = readIfPresent(join(entry, "gitdir"))?.toString().trim();
    if (target && resolve(entry, target) === link) rmSync(entry, { recursive: true, force: true });
  }
  rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
}

/** Makes these paths of a fresh worktree as they are in the tree. What the start left out stays as HEAD has it. */
export async function copyInto(
  store: TreeStore,
  dir: string,
  tree: string,
  paths: readonly string[],
  { left_out }: CheckoutStart,
): Promise<void> {
  if (paths.length === 0) return;
  const held = new Set(await store.records(["ls-tree", "-r", "-z", "--name-only", tree]));
  const leftOut = new Set(left_out);
  for (const path of paths.filter((one) => !held.has(one) && !leftOut.has(one))) {
    const file = join(dir, path);
    if (!isPathBlocked(dir, path) && lstatIfPresent(file)?.isDirectory() === false) rmSync(file);
  }
  await store.build(async (index) => {
    await store.git(["read-tree", tree], { index });
    const input = nulList(paths.filter((path) => held.has(path)));
    await store.git(["checkout-index", "--force", "-z", "--stdin"], { dir, index, input });
  });
}

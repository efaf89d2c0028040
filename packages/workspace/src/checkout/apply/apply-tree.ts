import { rmdirSync } from "node:fs";
import { join } from "node:path";
import { pathDigest, type Run } from "@whytrail/engine";
import { currentBranch, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { FilesInTheWay } from "../errors.ts";
import { readFileContent, sameBytes } from "../file-content.ts";
import { repoAtRoot, type WorkspacePaths } from "../locations.ts";
import { isInnerPath, parentFolders } from "../paths.ts";
import { withFilesSwapped } from "../swap/journal.ts";
import { planSwaps } from "../swap/plan.ts";
import { refuseDuringGitOperation } from "../trees/read-checkout.ts";
import type { TreeStore } from "../trees/store.ts";
import type { CheckoutStart, TreeCommitRequest } from "../types.ts";
import { enterBranch, unusedBranch } from "./branch.ts";
import { commitPaths } from "./commit.ts";
import { readWorkspaceLedger, updateWorkspaceLedger } from "./ledger.ts";

/** All that an open workspace works with. */
export interface WorkspaceContext {
  run: Run;
  places: WorkspacePaths;
  store: TreeStore;
  start: CheckoutStart;
  root: string;
}

/** Like `run.writing`, but it gives up the claim after an error too, since this work leaves no half-made edits. */
export async function asOnlyWriter<T>(run: Run, root: string, work: () => Promise<T>): Promise<T> {
  let working: Promise<T> | undefined;
  await run.writing(root, () => {
    working = work();
    return Promise.allSettled([working]);
  });
  return working as Promise<T>;
}

export function withTree<T>(
  context: WorkspaceContext,
  tree: string,
  work: (keep: () => void) => Promise<T>,
): Promise<T> {
  const { run, places, store, start, root } = context;
  return asOnlyWriter(run, root, async () => {
    const changes = await store.changes(readWorkspaceLedger(places.ledger).applied ?? start.tree, tree);
    const swaps = await planSwaps(store, root, changes, root === run.cwd);
    run.signal.throwIfAborted();
    return withFilesSwapped(places, root, swaps, work);
  });
}

export async function chooseBranch({ run, places }: WorkspaceContext, wanted: string): Promise<string> {
  const branch =
    readWorkspaceLedger(places.ledger).branch ?? (await unusedBranch(requireRunRepo(run), wanted));
  updateWorkspaceLedger(places.ledger, { branch });
  return branch;
}

export async function applyTree(context: WorkspaceContext, tree: string): Promise<void> {
  const { run, places, store, start, root } = context;
  const { branch, applied = start.tree, uncommitted } = readWorkspaceLedger(places.ledger);
  const repo = run.repo && (await repoAtRoot(run, root));
  if (repo) await refuseDuringGitOperation(repo);
  const current = repo && (await currentBranch(repo));
  if (root === run.cwd && current !== start.branch && (!branch || current !== branch)) {
    throw new UserError(
      `The checkout has left ${start.branch ?? "the commit"}, where the run began. Go back, and resume the run.`,
    );
  }
  const changes = await store.changes(applied, tree);
  await withTree(context, tree, async (keep) => {
    if (repo && branch) await enterBranch(repo, branch);
    keep();
    const paths = new Set([...uncommitted, ...changes.map(({ path }) => path)]);
    updateWorkspaceLedger(places.ledger, { applied: tree, uncommitted: [...paths] });
  });
  for (const { path, status } of changes) if (status === "deleted") removeEmptyParents(root, path);
}

export async function commitTree(context: WorkspaceContext, request: TreeCommitRequest): Promise<string> {
  const { run, places, root } = context;
  requireRunRepo(run);
  const key = pathDigest(JSON.stringify([request.tree, request.paths, request.message]));
  const made = readWorkspaceLedger(places.ledger).commits[key];
  if (made) return made;
  const outside = request.paths.filter((path) => !isInnerPath(path));
  if (outside.length > 0)
    throw new FilesInTheWay(outside, "not a file of the checkout. Nothing was committed.");
  // A commit on no branch would be lost with the worktree.
  if (root !== run.cwd) await chooseBranch(context, `whytrail/${run.id}`);
  return asOnlyWriter(run, root, async () => {
    await applyTree(context, request.tree);
    const edited = await pathsDifferingOnDisk(context, request);
    if (edited.length > 0)
      throw new FilesInTheWay(edited, "changed since the run wrote it. Nothing was committed.");
    const commit = await commitPaths(run, places, await repoAtRoot(run, root), key, request);
    const rewritten = await pathsDifferingOnDisk(context, request);
    if (rewritten.length > 0) run.say(`A hook changed ${rewritten.join(", ")} after the run's checks.`);
    return commit;
  });
}

/** The paths that are not on disk as they are in the tree. */
async function pathsDifferingOnDisk(
  { store, root }: WorkspaceContext,
  { tree, paths }: TreeCommitRequest,
): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths) {
    if (!sameBytes(readFileContent(join(root, path))?.bytes, await store.read(tree, path))) found.push(path);
  }
  return found;
}

export function requireRunRepo({ repo, cwd }: Run): Repo {
  if (repo) return repo;
  throw new UserError(`${cwd} is not in a git repository, so it has no commits, branches or worktrees.`);
}

export function removeEmptyParents(root: string, path: string): void {
  try {
    for (const folder of parentFolders(path).reverse()) rmdirSync(join(root, folder));
  } catch {
    // It holds other files.
  }
}

import { rmdirSync } from "node:fs";
import { join } from "node:path";
import { pathDigest, type Run } from "@whytrail/engine";
import { currentBranch, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { enterBranch, unusedBranch } from "./branch.ts";
import { commitPaths } from "./commit.ts";
import { FilesInTheWay } from "./errors.ts";
import { whilePlaced } from "./journal.ts";
import { readLedger, updateLedger } from "./ledger.ts";
import { foldersOf, isInnerPath } from "./paths.ts";
import { type Places, repoAtRoot } from "./places.ts";
import { contentAt, isSame, planSwaps } from "./plan.ts";
import { refuseMidway } from "./start.ts";
import type { Store } from "./store.ts";
import type { CommitRequest, Start } from "./types.ts";

/** All that an open workspace works with. */
export interface Site {
  run: Run;
  places: Places;
  store: Store;
  start: Start;
  root: string;
}

/** `run.writing` keeps its claim after an error, for half-made edits. Here there are none. */
export async function alone<T>(run: Run, root: string, work: () => Promise<T>): Promise<T> {
  let working: Promise<T> | undefined;
  await run.writing(root, () => {
    working = work();
    return Promise.allSettled([working]);
  });
  return working as Promise<T>;
}

export function withTree<T>(site: Site, tree: string, work: (keep: () => void) => Promise<T>): Promise<T> {
  const { run, places, store, start, root } = site;
  return alone(run, root, async () => {
    const changes = await store.changes(readLedger(places.ledger).applied ?? start.tree, tree);
    const swaps = await planSwaps(store, root, changes, root === run.cwd);
    run.signal.throwIfAborted();
    return whilePlaced(places, root, swaps, work);
  });
}

export async function chooseBranch({ run, places }: Site, wanted: string): Promise<string> {
  const branch = readLedger(places.ledger).branch ?? (await unusedBranch(needRepo(run), wanted));
  updateLedger(places.ledger, { branch });
  return branch;
}

export async function applyTree(site: Site, tree: string): Promise<void> {
  const { run, places, store, start, root } = site;
  const { branch, applied = start.tree, uncommitted } = readLedger(places.ledger);
  const repo = run.repo && (await repoAtRoot(run, root));
  if (repo) await refuseMidway(repo);
  const current = repo && (await currentBranch(repo));
  if (root === run.cwd && current !== start.branch && (!branch || current !== branch)) {
    throw new UserError(
      `The checkout has left ${start.branch ?? "the commit"}, where the run began. Go back, and resume the run.`,
    );
  }
  const changes = await store.changes(applied, tree);
  await withTree(site, tree, async (keep) => {
    if (repo && branch) await enterBranch(repo, branch);
    keep();
    const paths = new Set([...uncommitted, ...changes.map(({ path }) => path)]);
    updateLedger(places.ledger, { applied: tree, uncommitted: [...paths] });
  });
  for (const { path, status } of changes) if (status === "deleted") removeEmptied(root, path);
}

export async function commitTree(site: Site, request: CommitRequest): Promise<string> {
  const { run, places, root } = site;
  needRepo(run);
  const key = pathDigest(JSON.stringify([request.tree, request.paths, request.message]));
  const made = readLedger(places.ledger).commits[key];
  if (made) return made;
  const outside = request.paths.filter((path) => !isInnerPath(path));
  if (outside.length > 0)
    throw new FilesInTheWay(outside, "not a file of the checkout. Nothing was committed.");
  // A commit on no branch would be lost with the worktree.
  if (root !== run.cwd) await chooseBranch(site, `whytrail/${run.id}`);
  return alone(run, root, async () => {
    await applyTree(site, request.tree);
    const edited = await unlike(site, request);
    if (edited.length > 0)
      throw new FilesInTheWay(edited, "changed since the run wrote it. Nothing was committed.");
    const commit = await commitPaths(run, places, await repoAtRoot(run, root), key, request);
    const rewritten = await unlike(site, request);
    if (rewritten.length > 0) run.say(`A hook changed ${rewritten.join(", ")} after the run's checks.`);
    return commit;
  });
}

/** The paths that are not on disk as they are in the tree. */
async function unlike({ store, root }: Site, { tree, paths }: CommitRequest): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths) {
    if (!isSame(contentAt(join(root, path))?.bytes, await store.read(tree, path))) found.push(path);
  }
  return found;
}

export function needRepo({ repo, cwd }: Run): Repo {
  if (repo) return repo;
  throw new UserError(`${cwd} is not in a git repository, so it has no commits, branches or worktrees.`);
}

export function removeEmptied(root: string, path: string): void {
  try {
    for (const folder of foldersOf(path).reverse()) rmdirSync(join(root, folder));
  } catch {
    // It holds other files.
  }
}

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diffText, isCancelAsked, type Run } from "@whytrail/engine";
import { findRepo, git, readHeadOid } from "@whytrail/git";
import { ANY_COMMIT, listPending } from "@whytrail/history";
import { decodeLossy, removeIfPresent, replaceFile, UserError } from "@whytrail/system";
import {
  applyTree,
  asOnlyWriter,
  chooseBranch,
  commitTree,
  removeEmptyParents,
  requireRunRepo,
  type WorkspaceContext,
  withTree,
} from "./apply/apply-tree.ts";
import { enterBranch } from "./apply/branch.ts";
import { settleCommit } from "./apply/commit.ts";
import { readWorkspaceLedger } from "./apply/ledger.ts";
import { packageKeeper, recoverPackages } from "./ignored-files/keep-packages.ts";
import { hasExtras, prepareAgentCopy, prepareWorktree } from "./ignored-files/prepare.ts";
import { type WorkspacePaths, workFolder, workspacePaths } from "./locations.ts";
import { isInnerPath } from "./paths.ts";
import { recoverFiles } from "./swap/journal.ts";
import { captureStart } from "./trees/read-checkout.ts";
import { captureScratch, resetScratch } from "./trees/scratch.ts";
import { TreeStore } from "./trees/store.ts";
import type { CheckoutStart, Workspace } from "./types.ts";
import { addWorktree, copyInto, removeWorktree } from "./worktree.ts";

const DIFF_BYTES = 60 * 1024;
const CLAIM_TRIES = 20;

/** Call it once each time that the run starts or resumes, outside any step. */
export async function openWorkspace(run: Run, { worktree }: { worktree: boolean }): Promise<Workspace> {
  const places = workspacePaths(run);
  const store = new TreeStore(places.store);
  await recoverAfterKill(run, places);
  const isFirstTime = !run.recall("workspace");
  const start = await run.step("workspace", () => captureStartAsWriter(run, store, worktree), {
    verbatim: true,
  });
  mkdirSync(places.copies, { recursive: true, mode: 0o700 });
  const { scratch } = places;
  const context = { run, places, store, start, root: worktree ? places.worktree : run.cwd };
  if (worktree) await ensureWorktree(context);
  if (isFirstTime) await resetScratch(store, scratch, start.tree);
  async function atCommit<T>(commit: string, work: (dir: string) => Promise<T>, isBare = false): Promise<T> {
    const repo = requireRunRepo(run);
    try {
      await addWorktree(repo, places.head, commit);
      // The run's own worktree may have been set up with more than the checkout has.
      await prepareWorktree({ cwd: context.root, repo }, places.head, start, isBare);
      return await work(places.head);
    } finally {
      removeWorktree(repo, places.head);
    }
  }
  return {
    start,
    scratch,
    root: context.root,
    reset: (tree) => resetScratch(store, scratch, tree),
    addDependencies: () => prepareAgentCopy({ cwd: context.root, repo: run.repo }, store, scratch),
    async capture() {
      const { tree, refused } = await captureScratch(store, scratch);
      if (refused.length > 0) {
        run.say(
          `Left out as a secret, too large, a repository or a link to outside: ${refused.slice(0, 10).join(", ")}`,
        );
      }
      await store.keep(tree, start.tree);
      return tree;
    },
    changes: async (from, to) =>
      (await store.changes(from, to)).map(({ path, status }) => ({ path, status })),
    async read(tree, path) {
      const bytes = isInnerPath(path) && !path.includes("\0") ? await store.read(tree, path) : undefined;
      return bytes && decodeLossy(bytes);
    },
    diff: (from, to, maxBytes = DIFF_BYTES) =>
      diffText(store.repo, { from, to }, { maxBytes, redactor: run.redactor }),
    mix: (base, from, paths) => store.mix(base, from, paths),
    rewrite: (tree, texts) => store.rewrite(tree, texts),
    grep: (tree, wanted, as) => store.grep(tree, wanted, as),
    async setUp(work) {
      if (!worktree || existsSync(places.setUpMark)) return;
      await work();
      replaceFile(places.setUpMark, "");
    },
    withTree: (tree, work) => withTree(context, tree, () => work()),
    keepingPackages: packageKeeper(run, places, context.root),
    async atHead(work, plus, isBare) {
      if (!start.head) throw new UserError("This branch has no commit yet.");
      return atCommit(
        start.head,
        async (dir) => {
          if (plus) await copyInto(store, dir, plus.tree, plus.paths, start);
          return work(dir);
        },
        isBare,
      );
    },
    hasExtras: () => hasExtras({ cwd: context.root, repo: run.repo }, start),
    atCommit,
    async isMadeOf(commit, tree, paths) {
      if (!start.head) return false;
      const [made, meant] = await Promise.all([
        store.changes(start.head, commit),
        store.changes(tree, commit),
      ]);
      return (
        made.every(({ path }) => paths.includes(path) || path.startsWith(".context/")) &&
        meant.every(({ path }) => !paths.includes(path))
      );
    },
    createBranch: (wanted) => chooseBranch(context, wanted),
    apply: (tree) => applyTree(context, tree),
    commit: (request) => commitTree(context, request),
  };
}

/** Removes the run's copies. A worktree that holds a result which no commit does is `kept`. Safe to repeat. */
export async function closeWorkspace(run: Run): Promise<{ kept?: string }> {
  const places = workspacePaths(run);
  let isKept = false;
  try {
    await recoverAfterKill(run, places);
  } finally {
    isKept = await holdsResult(places);
    if (run.repo && !isKept) removeWorktree(run.repo, places.worktree);
    rmSync(isKept ? places.scratch : places.copies, { recursive: true, force: true, maxRetries: 3 });
    const folder = workFolder(run.home.env);
    removeEmptyParents(dirname(folder), `${basename(folder)}/work/${basename(places.copies)}`);
  }
  return isKept ? { kept: places.worktree } : {};
}

/** For a run that will never go on: closes it, and deletes its unredacted copies of the user's files. Safe to repeat. */
export async function discardWorkspace(run: Run): Promise<void> {
  // This throws while the journal holds an original that is not back in its place.
  await closeWorkspace(run);
  const { store, journal } = workspacePaths(run);
  for (const folder of [store, journal]) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** For a kind's `cleanUp`. A run that failed or ran out of budget may be resumed, and a cancelled one not. */
export async function cleanUpWorkspace(run: Run): Promise<void> {
  await (isCancelAsked(run.home, run.id) ? discardWorkspace(run) : closeWorkspace(run));
}

/** Undoes what a killed process left half done: a throwaway worktree, swapped files, changed packages and a begun commit. */
export async function recoverAfterKill(run: Run, places: WorkspacePaths): Promise<void> {
  if (run.repo) removeWorktree(run.repo, places.head);
  await recoverFiles(places);
  await recoverPackages(run, places);
  await settleCommit(run, places);
}

/**
 * Reads the checkout under `run.writing`, or another run's attempt could pass for the user's work. Runs that start
 * together take turns.
 */
async function captureStartAsWriter(run: Run, store: TreeStore, worktree: boolean): Promise<CheckoutStart> {
  if (worktree && !(await readHeadOid(requireRunRepo(run)))) {
    throw new UserError("A worktree needs a commit to start from. Make one, or run without a worktree.");
  }
  for (let tries = 1; ; tries++) {
    let isClaimed = false;
    try {
      return await asOnlyWriter(run, run.cwd, () => {
        isClaimed = true;
        return captureStart(run, store);
      });
    } catch (error) {
      if (isClaimed || tries === CLAIM_TRIES) throw error;
      await sleep(150, undefined, { signal: run.signal });
    }
  }
}

async function ensureWorktree({ run, places, store, start, root }: WorkspaceContext): Promise<void> {
  const mark = join(places.copies, "worktree-is-whole");
  if (existsSync(mark) && existsSync(join(root, ".git"))) return;
  for (const path of [mark, places.setUpMark]) removeIfPresent(path);
  const repo = requireRunRepo(run);
  const { branch, applied, uncommitted } = readWorkspaceLedger(places.ledger);
  const ref = ["rev-parse", "-q", "--verify", `refs/heads/${branch}`];
  const tip = branch && applied ? await git(repo.root, ref, { okCodes: [1] }) : "";
  await addWorktree(repo, root, tip || (start.head ?? "HEAD"));
  if (branch && tip) await enterBranch(await findRepo(root), branch);
  await copyInto(store, root, applied ?? start.tree, [...start.dirty, ...uncommitted], start);
  await prepareWorktree(run, root, start);
  replaceFile(mark, "");
}

async function holdsResult({ worktree, ledger }: WorkspacePaths): Promise<boolean> {
  if (!existsSync(join(worktree, ".git"))) return false;
  const { uncommitted, applied } = readWorkspaceLedger(ledger);
  if (uncommitted.length > 0) return true;
  // An entry that could not be sealed waits in the worktree's git directory.
  return !!applied && listPending(await findRepo(worktree)).some(({ commit }) => commit !== ANY_COMMIT);
}

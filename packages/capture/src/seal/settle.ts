import { existsSync } from "node:fs";
import { describeCommit, isSameEntry } from "@whytrail/entry-builder";
import {
  type Commit,
  headOf,
  loadCommit,
  type Repo,
  recentSteps,
  type TreeChange,
  treeFile,
} from "@whytrail/git";
import {
  type ContextEntry,
  describing,
  isTextList,
  lineOf,
  nextRevision,
  RecordFolder,
  redactEntry,
  type SealContext,
} from "@whytrail/history";
import { errorMessage } from "@whytrail/system";
import { updateCheckout } from "./checkout.ts";
import { doChores } from "./chores.ts";
import { changesOf } from "./commit-changes.ts";
import { inHook } from "./hook-session.ts";
import type { Report } from "./report.ts";
import { findCommit } from "./situation.ts";
import { freeSlot, isSlotBusy, readStaged, type Staged, slotPath } from "./slot.ts";

/** History files that a commit holds, and that the index and the work tree have not been given yet. */
interface LateCheckout {
  name: string;
  fromTree: string;
  paths: string[];
}

const lateCheckouts = new RecordFolder<LateCheckout>(
  "late-checkouts",
  (fields) => typeof fields.fromTree === "string" && isTextList(fields.paths),
);

export const hasLateCheckouts = (repo: Repo): boolean => lateCheckouts.read(repo).records.length > 0;

function putOff(repo: Repo, { fromTree, files }: Staged): void {
  lateCheckouts.save(repo, { name: fromTree, fromTree, paths: files.map(({ path }) => path) });
}

/** The commit that holds what was staged, if git made it. */
export async function findLanded({ repo, store }: SealContext, staged: Staged): Promise<Commit | undefined> {
  const recent = [await headOf(repo), ...(await recentSteps(repo)).map((step) => step.oid)];
  const end = recent.indexOf(staged.after);
  // An amend that changes nothing within a second gives the same commit again.
  const since =
    end === 0 && staged.files.length === 0 ? recent.slice(0, 1) : recent.slice(0, end < 0 ? undefined : end);
  for (const oid of since.reverse()) {
    const commit = await findCommit(store, oid);
    const held =
      commit && (await Promise.all(staged.files.map(({ path }) => treeFile(store, commit.tree, path))));
    if (held?.every((file, at) => file?.oid === staged.files[at]?.after?.oid)) return commit;
  }
  return undefined;
}

/**
 * Holds the staged entry against the commit as git made it, and returns the entry as it should be. What the commit
 * lacks, such as the words from an editor, becomes a pending revision.
 */
export async function completeEntry(
  context: SealContext,
  { own, chores }: Staged,
  commit: Commit,
): Promise<ContextEntry | undefined> {
  if (!own) return void (await doChores(context.repo, commit.oid, chores));
  const subject = { ...own.sources, commit, changes: await changesOf(context, commit) };
  const { created_at, revised_at, producer, git } = own.entry;
  const again = describeCommit(context, subject).entry ?? own.sources.inherited[0]?.entry ?? own.entry;
  // This may be another agent's process, or another branch by now.
  const entry = { ...again, created_at, producer: { ...again.producer, tool: producer.tool }, git };
  const isComplete = isSameEntry({ ...entry, revised_at }, own.entry);
  const revised = { ...describing(entry, commit.oid), revised_at: nextRevision(own.entry, context.now) };
  const lines = isComplete ? [] : [lineOf(redactEntry(revised, context.redactor))];
  await doChores(context.repo, commit.oid, chores, { name: `${own.sources.freshId}-completed`, lines });
  return entry;
}

/** Gives the index and the work tree the history files of the commit that was just made. */
export async function checkOut(
  context: SealContext,
  staged: Staged,
  commit: Commit,
  report: Report,
): Promise<void> {
  const { fromTree, unstaged, taken } = staged;
  try {
    if (commit.oid !== (await headOf(context.repo))) {
      // The files are then taken from where HEAD is now.
      putOff(context.repo, staged);
      return await doLateCheckouts(context);
    }
    await updateCheckout(context, { fromTree, toTree: commit.tree, unstaged, taken: new Set(taken) });
  } catch (fault) {
    putOff(context.repo, staged);
    report.faults.push(fault);
    report.lines.push(
      `the commit holds its entry, but the checkout does not (${errorMessage(fault)}); the next commit or \`whytrail flush\` will mend that`,
    );
  }
}

/** Call only where git holds no lock on the index. */
export async function doLateCheckouts(context: SealContext): Promise<void> {
  const { repo, store } = context;
  for (const { name, fromTree, paths } of lateCheckouts.read(repo).records) {
    const head = await headOf(repo);
    // Git may have pruned a tree that no commit has.
    if (head && (await store.reader.read(fromTree))) {
      const toTree = (await loadCommit(store, head)).tree;
      await updateCheckout(context, { fromTree, toTree, only: new Set(paths) });
    }
    lateCheckouts.remove(repo, name);
  }
}

/**
 * Finishes for a commit that failed, or whose post-commit was killed, and frees its folder. Returns the files that it
 * may have left staged.
 */
export async function settleSlot(repo: Repo, ownPid?: number): Promise<TreeChange[]> {
  if (!existsSync(slotPath(repo)) || isSlotBusy(repo, ownPid)) return [];
  const staged = readStaged(repo);
  let left = staged?.files ?? [];
  if (staged?.files.length) {
    await inHook(repo, staged.fromTree, async (context) => {
      const commit = await findLanded(context, staged);
      if (!commit) return;
      left = [];
      putOff(repo, staged);
      await completeEntry(context, staged, commit);
    });
  }
  if (!isSlotBusy(repo, ownPid)) freeSlot(repo);
  return left;
}

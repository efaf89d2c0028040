import { existsSync } from "node:fs";
import { describeCommit, isSameEntry } from "@whytrail/entry-builder";
import {
  type Commit,
  findTreeFile,
  loadCommit,
  type Repo,
  readHeadOid,
  recentReflogSteps,
  type TreeChange,
} from "@whytrail/git";
import {
  type ContextEntry,
  isTextList,
  nextRevision,
  RecordFolder,
  redactEntry,
  toEntryLine,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import { errorMessage } from "@whytrail/system";
import { updateCheckout } from "../checkout/update.ts";
import { readCommitChanges } from "../git/commit-changes.ts";
import { findCommit } from "../git/commits.ts";
import { withHookContext } from "../hooks/context.ts";
import { pendingLine } from "../hooks/messages.ts";
import type { HookReport } from "../hooks/report.ts";
import { addPendingEntry } from "../pending/unrecorded-commits.ts";
import { dueQuotes, markQuotes, NO_QUOTES } from "../plan/due-quotes.ts";
import {
  commitFolderPath,
  isCommitFolderBusy,
  readStagedEntry,
  removeCommitFolder,
  type StagedEntry,
} from "./commit-folder.ts";
import { applyStateUpdates } from "./state-updates.ts";

/** History files that a commit holds, and that the index and the work tree have not been given yet. */
interface DeferredCheckout {
  name: string;
  fromTree: string;
  paths: string[];
}

const deferredCheckouts = new RecordFolder<DeferredCheckout>(
  "late-checkouts",
  (fields) => typeof fields.fromTree === "string" && isTextList(fields.paths),
);

export const hasDeferredCheckouts = (repo: Repo): boolean => deferredCheckouts.read(repo).records.length > 0;

function deferCheckout(repo: Repo, { fromTree, files }: StagedEntry): void {
  deferredCheckouts.save(repo, { name: fromTree, fromTree, paths: files.map(({ path }) => path) });
}

/** The commit that holds what was staged, if git made it. */
export async function findSealedCommit(
  { repo, store }: WriteContext,
  staged: StagedEntry,
): Promise<Commit | undefined> {
  const recent = [await readHeadOid(repo), ...(await recentReflogSteps(repo)).map((step) => step.oid)];
  const end = recent.indexOf(staged.after);
  // An amend that changes nothing within a second gives the same commit again.
  const since =
    end === 0 && staged.files.length === 0 ? recent.slice(0, 1) : recent.slice(0, end < 0 ? undefined : end);
  for (const oid of since.reverse()) {
    const commit = await findCommit(store, oid);
    const held =
      commit && (await Promise.all(staged.files.map(({ path }) => findTreeFile(store, commit.tree, path))));
    if (held?.every((file, at) => file?.oid === staged.files[at]?.after?.oid)) return commit;
  }
  return undefined;
}

/**
 * Compares the staged entry with the commit as git made it, and returns the entry as it should be. What the staged one
 * lacks, such as a message from an editor, is saved as a pending revision.
 */
export async function completeEntry(
  context: WriteContext,
  { own, chores, after, awaitsQuotes }: StagedEntry,
  commit: Commit,
  report: HookReport,
): Promise<ContextEntry | undefined> {
  if (!own) await applyStateUpdates(context.repo, commit.oid, chores);
  if (!own && !awaitsQuotes) return undefined;
  const changes = await readCommitChanges(context, commit);
  const inherited = own?.sources.inherited.map(({ entry }) => entry) ?? [];
  const replaced = after === commit.parents[0] ? undefined : after;
  const quoted = awaitsQuotes
    ? await dueQuotes(context, { commit, changes, replaced, inherited })
    : NO_QUOTES;
  report.faults.push(...markQuotes(context, quoted, own?.entry.context_id));
  if (!own) {
    if (quoted.quotes.length === 0) return undefined;
    await addPendingEntry(context, commit, commit.oid, [], changes, quoted);
    return void report.lines.push(pendingLine(0, quoted.quotes.length, undefined));
  }
  const notes = [...own.sources.notes, ...quoted.quotes.map(({ findings }) => findings)];
  const subject = { ...own.sources, notes, commit, changes };
  const { created_at, revised_at, producer, git } = own.entry;
  const again = describeCommit(context, subject).entry ?? own.sources.inherited[0]?.entry ?? own.entry;
  // The time, tool and branch stay as staged, since this may run later, under another agent or on another branch.
  const entry = { ...again, created_at, producer: { ...again.producer, tool: producer.tool }, git };
  const isComplete = isSameEntry({ ...entry, revised_at }, own.entry);
  const revised = { ...withCommitSha(entry, commit.oid), revised_at: nextRevision(own.entry, context.now) };
  const lines = isComplete ? [] : [toEntryLine(redactEntry(revised, context.redactor))];
  await applyStateUpdates(context.repo, commit.oid, chores, {
    name: `${own.sources.freshId}-completed`,
    lines,
  });
  return entry;
}

/** Gives the index and the work tree the history files of the commit that was just made. */
export async function checkOutEntry(
  context: WriteContext,
  staged: StagedEntry,
  commit: Commit,
  report: HookReport,
): Promise<void> {
  const { fromTree, unstaged, taken } = staged;
  try {
    if (commit.oid !== (await readHeadOid(context.repo))) {
      // The files are then taken from where HEAD is now.
      deferCheckout(context.repo, staged);
      return await runDeferredCheckouts(context);
    }
    await updateCheckout(context, { fromTree, toTree: commit.tree, unstaged, taken: new Set(taken) });
  } catch (fault) {
    deferCheckout(context.repo, staged);
    report.faults.push(fault);
    report.lines.push(
      `the commit holds its entry, but the checkout does not (${errorMessage(fault)}); the next commit or \`whytrail flush\` will mend that`,
    );
  }
}

/** Call only where git holds no lock on the index. */
export async function runDeferredCheckouts(context: WriteContext): Promise<void> {
  const { repo, store } = context;
  for (const { name, fromTree, paths } of deferredCheckouts.read(repo).records) {
    const head = await readHeadOid(repo);
    // Git may have pruned a tree that no commit has.
    if (head && (await store.reader.read(fromTree))) {
      const toTree = (await loadCommit(store, head)).tree;
      await updateCheckout(context, { fromTree, toTree, only: new Set(paths) });
    }
    deferredCheckouts.remove(repo, name);
  }
}

/**
 * Cleans up after a commit that failed or whose post-commit was killed, and removes its folder. Returns the files that
 * it may have left staged.
 */
export async function finishInterruptedCommit(repo: Repo, ownPid?: number): Promise<TreeChange[]> {
  if (!existsSync(commitFolderPath(repo)) || isCommitFolderBusy(repo, ownPid)) return [];
  const staged = readStagedEntry(repo);
  let left = staged?.files ?? [];
  if (staged?.files.length) {
    await withHookContext(repo, staged.fromTree, async (context, report) => {
      const commit = await findSealedCommit(context, staged);
      if (!commit) return;
      left = [];
      deferCheckout(repo, staged);
      await completeEntry(context, staged, commit, report);
    });
  }
  if (!isCommitFolderBusy(repo, ownPid)) removeCommitFolder(repo);
  return left;
}

import { join } from "node:path";
import { diffFolder, headOf, type Repo, recentSteps, type TreeChange } from "@whytrail/git";
import {
  checkAllWatched,
  HISTORY_DIR,
  idsOn,
  isFileName,
  leftoverFolder,
  leftoverOf,
  redactLine,
  type SealContext,
  TABLE_FILE,
  watchFiles,
} from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { type Candidate, findCandidates } from "./candidates.ts";
import { updateCheckout } from "./checkout.ts";
import { filesBetween } from "./commit-changes.ts";
import { historyDelta, type Line } from "./delta.ts";
import { isPassenger } from "./gather.ts";
import { inHook } from "./hook-session.ts";
import { indexTree } from "./next-commit.ts";
import { pend } from "./rebase-pending.ts";
import { linesOf } from "./record-entry.ts";
import type { Report } from "./report.ts";
import { findCommit } from "./situation.ts";

/**
 * post-index-change, in or after a reset. A mixed reset leaves the undone commits' entries in the work tree, where they
 * make git refuse to pull, switch or remove a worktree. So the history files follow the index, unless they were edited.
 */
export async function followReset(repo: Repo, isMixedReset: boolean): Promise<Report> {
  const oid = await headOf(repo);
  if (!oid) return { lines: [], faults: [] };
  return inHook(repo, oid, async (context) => {
    const { store } = context;
    const [index, head] = [await indexTree(repo), await findCommit(store, oid)];
    const differing = (tree: string | undefined): Promise<TreeChange[]> =>
      diffFolder(store, HISTORY_DIR, tree, index);
    const isOnDisk = ({ path, before }: TreeChange): boolean => {
      const work = readIfPresent(join(repo.root, path));
      return (work && store.offer(work)) === before?.oid;
    };
    const staged = await differing(head?.tree);
    // A reset writes the index first, and moves HEAD afterwards.
    if (isMixedReset && head && staged.length > 0) {
      if (staged.every(isOnDisk)) await setAsideUndone(context, head.tree, index);
      return;
    }
    const [last, previous] = await recentSteps(repo);
    const undone = last?.message.startsWith("reset:") ? await findCommit(store, previous?.oid) : undefined;
    if (!undone || !head) return;
    // After a soft reset the entries stay for as long as they are staged.
    if (staged.length === 0 && (await differing(undone.tree)).every(isOnDisk))
      await setAsideUndone(context, undone.tree, index);
    else
      await watchWork(
        context,
        ownEntries((await historyDelta(store, head.tree, undone.tree)).added),
        undone.tree,
        head.tree,
      );
  });
}

function ownEntries(added: readonly Line[]): Candidate[] {
  const lines = added.map((line) => ({ ...line, inCommit: false }));
  return findCandidates(lines, new Set()).filter(({ id }) => isFileName(id));
}

/** Takes the history files from one tree to another, and keeps in the git directory the entries that this removes. */
export async function setAsideUndone(context: SealContext, fromTree: string, toTree: string): Promise<void> {
  const { repo, store, redactor, now } = context;
  const { added, removed, files } = await historyDelta(store, toTree, fromTree);
  const candidates = ownEntries(added);
  const own = new Set(candidates.flatMap(linesOf).map((line) => line.text));
  const others = added.filter((line) => !own.has(line.text));
  // A roll moves commits.jsonl into an archive as it is, and comes with the entry that did not fit.
  const isNotOurs = ({ path, after }: TreeChange): boolean =>
    after !== undefined &&
    path !== TABLE_FILE &&
    ![...added, ...removed].some((line) => line.path === path) &&
    !files.some(({ before }) => before?.oid === after.oid);
  // An import, another tool's entry, a `forget` or a `compact` is the user's own work, and is undone like any other.
  const isUsersWork =
    added.length + removed.length === 0 || files.some(isNotOurs) || !others.every(isPassenger);
  if (isUsersWork) return;
  // Undoing an amend leaves the entry in place, in its earlier revision.
  const staying = new Set(idsOn(removed));
  const gone = candidates.filter(({ id }) => !staying.has(id));
  for (const candidate of gone) {
    const lines = linesOf(candidate).map((line) => redactLine(line.text, redactor));
    leftoverFolder.save(repo, leftoverOf(repo, candidate.id, lines, now));
  }
  for (const { entry, text } of others) pend(context, entry?.git.commit_sha ?? "", [text]);
  await updateCheckout(context, { fromTree, toTree });
  await watchWork(context, gone, fromTree, toTree);
}

/** So that a later commit can tell whether the undone work was thrown away meanwhile. */
async function watchWork(
  context: SealContext,
  entries: readonly Candidate[],
  undone: string,
  base: string,
): Promise<void> {
  const changed = entries.length > 0 ? await filesBetween(context, base, undone) : [];
  for (const { id, entry } of entries) {
    const own = new Set(entry.changes.files);
    watchFiles(
      context.repo,
      id,
      changed.filter(({ path }) => own.has(path)),
    );
    checkAllWatched(context.repo, id);
  }
}

import { join } from "node:path";
import { diffFolder, type Repo, readHeadOid, recentReflogSteps, type TreeChange } from "@whytrail/git";
import {
  ANY_COMMIT,
  checkAllWatched,
  entryIdsOnLines,
  HISTORY_DIR,
  isSafeFileName,
  leftoverFolder,
  newLeftover,
  redactLine,
  TABLE_FILE,
  type WriteContext,
  watchFiles,
} from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { updateCheckout } from "../checkout/update.ts";
import { filesBetween } from "../git/commit-changes.ts";
import { findCommit } from "../git/commits.ts";
import { indexTree } from "../git/next-commit.ts";
import { addPendingLines } from "../pending/records.ts";
import { candidateLines } from "../plan/add-to-draft.ts";
import { type EntryCandidate, findEntryCandidates } from "../plan/candidates.ts";
import { describesEarlierCommit } from "../plan/find-inherited.ts";
import { type HistoryLine, historyDelta } from "../plan/history-delta.ts";
import { withHookContext } from "./context.ts";
import type { HookReport } from "./report.ts";

/**
 * post-index-change, in or after a reset. A mixed reset leaves the undone commits' entries in the work tree, where they
 * make git refuse to pull, switch or remove a worktree. So the history files follow the index, unless they were edited.
 */
export async function followReset(repo: Repo, isMixedReset: boolean): Promise<HookReport> {
  const oid = await readHeadOid(repo);
  if (!oid) return { lines: [], faults: [] };
  return withHookContext(repo, oid, async (context) => {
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
    const [last, previous] = await recentReflogSteps(repo);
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

function ownEntries(added: readonly HistoryLine[]): EntryCandidate[] {
  const lines = added.map((line) => ({ ...line, inCommit: false }));
  return findEntryCandidates(lines, new Set()).filter(({ id }) => isSafeFileName(id));
}

/**
 * Updates the history files from one tree to the other, and saves the entries that this removes as leftovers in the git
 * directory.
 */
export async function setAsideUndone(context: WriteContext, fromTree: string, toTree: string): Promise<void> {
  const { repo, store, redactor, now } = context;
  const { added, removed, files } = await historyDelta(store, toTree, fromTree);
  const candidates = ownEntries(added);
  const own = new Set(candidates.flatMap(candidateLines).map((line) => line.text));
  const others = added.filter((line) => !own.has(line.text));
  // Sealing also moves a full commits.jsonl into an archive unchanged, so such a move is not the user's work.
  const isNotOurs = ({ path, after }: TreeChange): boolean =>
    after !== undefined &&
    path !== TABLE_FILE &&
    ![...added, ...removed].some((line) => line.path === path) &&
    !files.some(({ before }) => before?.oid === after.oid);
  // An import, another tool's entry, a `forget` or a `compact` is the user's own work, and is undone like any other.
  const isUsersWork =
    added.length + removed.length === 0 || files.some(isNotOurs) || !others.every(describesEarlierCommit);
  if (isUsersWork) return;
  // Undoing an amend leaves the entry in place, in its earlier revision.
  const staying = new Set(entryIdsOnLines(removed));
  const gone = candidates.filter(({ id }) => !staying.has(id));
  for (const candidate of gone) {
    const lines = candidateLines(candidate).map((line) => redactLine(line.text, redactor));
    leftoverFolder.save(repo, newLeftover(repo, candidate.id, lines, now));
  }
  for (const { entry, text } of others) addPendingLines(context, entry?.git.commit_sha ?? ANY_COMMIT, [text]);
  await updateCheckout(context, { fromTree, toTree });
  await watchWork(context, gone, fromTree, toTree);
}

/** Watches the undone files, so that a later commit can tell whether their changes were thrown away meanwhile. */
async function watchWork(
  context: WriteContext,
  entries: readonly EntryCandidate[],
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

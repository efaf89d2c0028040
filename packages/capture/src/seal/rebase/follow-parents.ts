import { type Commit, diffFolder, loadCommit, type ObjectStore, type TreeEntry } from "@whytrail/git";
import { HISTORY_DIR, type HistoryDraft, replayLines, TABLE_FILE } from "@whytrail/history";
import { isRecordFile } from "../plan/history-delta.ts";

/**
 * Repeats in a commit's draft the changes that sealing made to its parents' history files. `newTrees` has each parent's
 * new tree.
 */
export async function followParents(
  store: ObjectStore,
  draft: HistoryDraft,
  commit: Commit,
  newTrees: ReadonlyMap<string, string>,
): Promise<void> {
  const read = (file: TreeEntry | undefined): Promise<Buffer> | undefined => file && store.read(file.oid);
  for (const parent of commit.parents) {
    const tree = newTrees.get(parent);
    const changed = tree
      ? await diffFolder(store, HISTORY_DIR, (await loadCommit(store, parent)).tree, tree)
      : [];
    for (const { path, before, after } of changed) {
      const own = await draft.file(path);
      if (own?.oid === before?.oid) draft.link(path, after);
      else if (isRecordFile(path))
        await draft.write(path, replayLines(await read(after), await read(before), await read(own)));
      else if (path !== TABLE_FILE && !own) draft.link(path, after);
    }
  }
}

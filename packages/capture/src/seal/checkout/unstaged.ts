import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { countFolderEntries, findTreeFile, gitRecords, type Repo } from "@whytrail/git";
import {
  COMMITS_FILE,
  ENTRIES_DIR,
  HISTORY_DIR,
  LARGE_FILE_BYTES,
  PLAIN_PATHSPECS,
  statePath,
  type WriteContext,
} from "@whytrail/history";
import { listIfPresent, readIfPresent, removeIfPresent, replaceFile } from "@whytrail/system";
import { type FileVersions, isRecordFile, type LineDelta, lineDelta } from "../plan/history-delta.ts";

/** How the history in the work tree differs from a commit's, as after a mixed reset. */
export interface Unstaged extends LineDelta {
  /** The files that were compared. */
  paths: string[];
}

export const NOTHING_UNSTAGED: Unstaged = { added: [], removed: [], paths: [] };

const RESCAN_FILE = "rescan";

/**
 * Sealing scans the work tree's history files only when they may have changed. A command that writes to them calls
 * this.
 */
export function requestScan(repo: Repo): void {
  replaceFile(statePath(repo, RESCAN_FILE), "");
}

/** A quick check that starts no process: a scan was requested, or the newest history files differ from the commit's. */
export async function mayHaveUnstaged(
  { repo, store, layout, offered }: WriteContext,
  tree: string,
): Promise<boolean> {
  if (existsSync(statePath(repo, RESCAN_FILE))) return true;
  if (layout === "single")
    return offered !== undefined && offered !== (await findTreeFile(store, tree, COMMITS_FILE))?.oid;
  const month = listIfPresent(join(repo.root, ENTRIES_DIR)).findLast((name) => /^\d{4}-\d\d$/.test(name));
  const folder = `${ENTRIES_DIR}/${month}`;
  return (
    month !== undefined &&
    listIfPresent(join(repo.root, folder)).length !== (await countFolderEntries(store, tree, folder))
  );
}

export function clearScanRequest(repo: Repo): void {
  removeIfPresent(statePath(repo, RESCAN_FILE));
}

export async function scanWorkTree({ repo, store }: WriteContext, tree: string): Promise<Unstaged> {
  const status = ["status", "--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules"];
  const rows = await gitRecords(repo.root, ["--no-optional-locks", ...status, "--", HISTORY_DIR], {
    env: PLAIN_PATHSPECS,
  });
  const files: FileVersions[] = [];
  for (const path of new Set(rows.map((row) => row.slice(3)).filter(isRecordFile))) {
    const stats = lstatSync(join(repo.root, path), { throwIfNoEntry: false });
    if (stats && (!stats.isFile() || stats.size > LARGE_FILE_BYTES)) continue;
    const committed = await findTreeFile(store, tree, path);
    const before = committed && (await store.read(committed.oid));
    files.push({ path, before, after: readIfPresent(join(repo.root, path)) });
  }
  return { ...lineDelta(files), paths: files.map((file) => file.path) };
}

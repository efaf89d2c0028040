import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, FORGOTTEN_DIR, isHistoryPath } from "@whytrail/history";
import { type HistoryFile, isHistoryFile } from "./snapshot.ts";

/** What HEAD has under `.context/` and a sparse checkout leaves off the disk. A file's stamp is its blob id. */
export interface SparseFiles {
  hasContext: boolean;
  files: HistoryFile[];
  forgotten: string[];
}

export const NO_SPARSE_FILES: SparseFiles = { hasContext: false, files: [], forgotten: [] };

export async function findSparseFiles(repo: Repo, tip: string): Promise<SparseFiles> {
  const isSparse = await git(repo.root, ["config", "--type=bool", "core.sparseCheckout"], { okCodes: [1] });
  if (isSparse !== "true" || !tip) return NO_SPARSE_FILES;
  const listed = await gitRecords(repo.root, ["ls-tree", "-r", "-z", tip, "--", `${CONTEXT_DIR}/`]);
  const absent = listed.flatMap((record): HistoryFile[] => {
    const [, stamp, path] = /^100\d+ blob (\w+)\t(.+)$/s.exec(record) ?? [];
    return stamp && path && !existsSync(join(repo.root, path)) ? [{ path, stamp }] : [];
  });
  return {
    hasContext: listed.length > 0,
    files: absent.filter(({ path }) => isHistoryPath(path) && isHistoryFile(path)),
    forgotten: absent
      .filter(({ path }) => posix.dirname(path) === FORGOTTEN_DIR)
      .map(({ path }) => posix.basename(path)),
  };
}

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, FORGOTTEN_DIR, isHistoryPath } from "@whytrail/history";
import { type HistoryFile, isHistoryFile } from "./survey.ts";

/** What HEAD has under `.context/` and a sparse checkout leaves off the disk. A file's stamp is its blob id. */
export interface Hidden {
  hasContext: boolean;
  files: HistoryFile[];
  forgotten: string[];
}

export const NOTHING_HIDDEN: Hidden = { hasContext: false, files: [], forgotten: [] };

export async function findHidden(repo: Repo, tip: string): Promise<Hidden> {
  const isSparse = await git(repo.root, ["config", "--type=bool", "core.sparseCheckout"], { okCodes: [1] });
  if (isSparse !== "true" || !tip) return NOTHING_HIDDEN;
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

import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import {
  appendLines,
  COMMITS_FILE,
  commitsById,
  ENTRIES_DIR,
  FORGOTTEN_DIR,
  filterRecords,
  isOnlyRecords,
  listHistoryFiles,
  lowerCaseId,
  parseEntryLine,
  recordLines,
  WorkTreeHistory,
} from "@whytrail/history";
import { listIfPresent } from "@whytrail/system";
import { withHistory } from "./with-history.ts";

export interface Compacted {
  folded: number;
  /** Exact duplicates, and entries that were forgotten and came back with a merge. */
  dropped: number;
  /** Files that hold something other than one record a line, and were left as they are. */
  skipped: string[];
  /** Whether anything changed, and is now staged. */
  staged: boolean;
}

/** Folds `entries/` into `commits.jsonl`, and writes `commits.md` with each entry's commit. */
export function compactHistory(repo: Repo): Promise<Compacted> {
  return withHistory(repo, async (context, head) => {
    const files = new WorkTreeHistory(context);
    const sources = listHistoryFiles(repo, ENTRIES_DIR).map((path) => ({ path, content: files.read(path) }));
    const foldable = sources.filter(({ content }) => isOnlyRecords(content));
    const lines = foldable.flatMap(({ content }) => recordLines(content));
    const joined = appendLines(files.read(COMMITS_FILE), lines);
    const forgotten = new Set(listIfPresent(join(repo.root, FORGOTTEN_DIR)));
    const seen = new Set<string>();
    const kept = filterRecords(joined, (line) => {
      const entry = parseEntryLine(line);
      // A line that is no entry may be part of a record that spans several.
      if (!entry) return true;
      return !forgotten.has(`${lowerCaseId(entry)}.json`) && seen.size < seen.add(line).size;
    });
    // Written before the old files go, so that a crash leaves a duplicate rather than a gap.
    if (joined.length > 0) files.write(COMMITS_FILE, kept);
    for (const { path } of foldable) files.write(path, undefined);
    files.renderTable({ commits: await commitsById(repo.root, head.oid, "all") });
    await files.stage();
    return {
      folded: lines.length,
      dropped: recordLines(joined).length - recordLines(kept).length,
      skipped: sources.filter(({ content }) => !isOnlyRecords(content)).map(({ path }) => path),
      staged: files.touched.length > 0,
    };
  });
}

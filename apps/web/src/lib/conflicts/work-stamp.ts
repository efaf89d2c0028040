import { lstatSync } from "node:fs";
import { join } from "node:path";
import { gitRecords, type Repo } from "@whytrail/git";
import { hashPageData } from "../hash-page-data.ts";

// Without the first option git refreshes its index, and a commit at that moment would fail on the lock.
const STATUS = [
  "--no-optional-locks",
  "status",
  "--porcelain",
  "-z",
  "--untracked-files=all",
  "--no-renames",
  "--ignore-submodules=all",
];

/** Changes whenever the uncommitted work does. It takes one `git status`, and reads no changed file. */
export async function stampWork(repo: Repo): Promise<string> {
  const rows = await gitRecords(repo.root, STATUS);
  return hashPageData(rows.map((row) => [row, stampFile(join(repo.root, row.slice("XY ".length)))]));
}

function stampFile(path: string): number[] {
  try {
    const { size, mtimeMs, ctimeMs, ino } = lstatSync(path);
    return [size, mtimeMs, ctimeMs, ino];
  } catch {
    // It was deleted, or its folder is now a file.
    return [];
  }
}

import { cpSync, existsSync, lstatSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { isSecretsFile } from "@whytrail/redact";
import { UserError } from "@whytrail/system";

/** What is staged; that with every change to a tracked file; or that with untracked files too. */
export type SnapshotScope = "index" | "tracked" | "worktree";

export interface Snapshot {
  tree: string;
  /** Untracked paths that were not copied into git's objects: secrets, large files and other repositories. */
  leftOut: string[];
}

const MAX_UNTRACKED_BYTES = 4 * 1024 * 1024;
const MAX_UNTRACKED_FILES = 2000;

/** A tree of uncommitted work. It is made in a copy of the index, so the user's own is never written or locked. */
export async function snapshot(repo: Repo, stage: SnapshotScope): Promise<Snapshot> {
  const folder = mkdtempSync(join(tmpdir(), "whytrail-index-"));
  // The index that `git commit` would use.
  const own = resolve(repo.root, process.env.GIT_INDEX_FILE || join(repo.gitDir, "index"));
  const copy = join(folder, "index");
  const env = { GIT_INDEX_FILE: copy };
  const inCopy = (args: string[], input?: string): Promise<string> =>
    git(repo.root, ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", ...args], { env, input });
  try {
    // Git tells by the index's time which files it must read again.
    if (existsSync(own)) cpSync(own, copy, { preserveTimestamps: true });
    if (stage !== "index") await inCopy(["add", "--update"]);
    else if (await inCopy(["ls-files", "--unmerged"])) {
      throw new UserError("Some files have conflicts. Resolve them and `git add` them, then try again.");
    }
    const untracked =
      stage === "worktree"
        ? await gitRecords(repo.root, ["ls-files", "-z", "-o", "--exclude-standard"], { env })
        : [];
    const taken = new Set(
      untracked.filter((path) => isWorthCopying(repo, path)).slice(0, MAX_UNTRACKED_FILES),
    );
    if (taken.size > 0) {
      await inCopy(
        ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
        `${[...taken].join("\0")}\0`,
      );
    }
    return { tree: await inCopy(["write-tree"]), leftOut: untracked.filter((path) => !taken.has(path)) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function isWorthCopying(repo: Pick<Repo, "root">, path: string): boolean {
  const stats = lstatSync(join(repo.root, path), { throwIfNoEntry: false });
  return !!stats && !stats.isDirectory() && stats.size <= MAX_UNTRACKED_BYTES && !isSecretsFile(path);
}

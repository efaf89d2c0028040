import { existsSync } from "node:fs";
import { join } from "node:path";
import { GitError, type Repo, runGitSync, type TreeChange } from "@whytrail/git";
import type { WriteContext } from "@whytrail/history";
import { sleepSync } from "@whytrail/system";

/** Editors run `git status` around a commit, and hold the index for a moment. */
const LOCK_WAITS_MS = [20, 60, 120, 200, 600];

/** For `update-index -z --index-info`. */
export function indexRows(files: readonly TreeChange[]): string {
  return files
    .map(({ path, before, after }) => `${after?.mode ?? 0} ${(after ?? before)?.oid}\t${path}\0`)
    .join("");
}

/** Stages the files. Those in `clean` are read from the work tree. */
export async function updateGitIndex(
  { repo, store, leavesOut }: WriteContext,
  files: readonly TreeChange[],
  clean: ReadonlySet<string>,
): Promise<void> {
  const update = async (args: readonly string[], input: string): Promise<void> => {
    const settings = ["-c", "core.safecrlf=false", "-c", "core.hooksPath=/dev/null"];
    if (input)
      await withIndexLock(repo, () => runGitSync(repo.root, [...settings, "update-index", ...args], input));
  };
  const listed = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join("");
  const none = { mode: "0", oid: "0".repeat(store.oidLength) };
  const others = files.filter((file) => !clean.has(file.path));
  // Adding from the work tree also records the files' stat data, without which plumbing would call them modified.
  await update(["--add", "-z", "--stdin"], listed([...clean]));
  await update(
    ["-z", "--index-info"],
    indexRows(others.map((file) => ({ ...file, before: file.before ?? none }))),
  );
  await update(
    ["--skip-worktree", "-z", "--stdin"],
    listed(others.flatMap((file) => (file.after && leavesOut(file) ? file.path : []))),
  );
}

/** Runs a git command that locks the index, again if someone else holds it. */
export async function withIndexLock<T>(repo: Repo, run: () => T | Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await run();
    } catch (error) {
      if (!(error instanceof GitError && error.stderr.includes(".lock"))) throw error;
      const wait = LOCK_WAITS_MS[tries];
      if (wait === undefined)
        throw existsSync(join(repo.gitDir, "index.lock")) ? new Error("the index is locked") : error;
      sleepSync(wait);
    }
  }
}

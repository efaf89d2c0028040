import { existsSync } from "node:fs";
import { join } from "node:path";
import { GitError, runGitSync, type TreeChange } from "@whytrail/git";
import { sleepSync } from "../files.ts";
import type { SealContext } from "./context.ts";

/** Editors run `git status` right after a commit, and hold the index for a moment. */
const LOCK_WAITS_MS = [20, 60, 120, 200];

/** Stages the files. Those in `clean` are read from the work tree. */
export function updateIndex(
  context: SealContext,
  files: readonly TreeChange[],
  clean: ReadonlySet<string>,
): void {
  const others = files.filter((file) => !clean.has(file.path));
  const row = ({ path, before, after }: TreeChange): string[] => {
    const oid = (after ?? before)?.oid ?? "0".repeat(context.store.oidLength);
    return [`${after?.mode ?? 0} ${oid}\t${path}`];
  };
  // Adding from the work tree also records the files' stat data, without which plumbing would call them modified.
  runUpdateIndex(context, ["--add", "-z", "--stdin"], [...clean]);
  runUpdateIndex(context, ["-z", "--index-info"], others.flatMap(row));
  if (!context.isSparse) return;
  const present = others.filter((file) => file.after).map((file) => file.path);
  runUpdateIndex(context, ["--skip-worktree", "-z", "--stdin"], present);
}

function runUpdateIndex({ repo }: SealContext, args: readonly string[], rows: readonly string[]): void {
  if (rows.length === 0) return;
  const input = `${rows.join("\0")}\0`;
  for (const wait of [...LOCK_WAITS_MS, undefined]) {
    try {
      runGitSync(repo.root, ["-c", "core.safecrlf=false", "update-index", ...args], input);
      return;
    } catch (error) {
      if (!(error instanceof GitError && error.stderr.includes(".lock"))) throw error;
      if (wait === undefined)
        throw existsSync(join(repo.gitDir, "index.lock")) ? new Error("the index is locked") : error;
      sleepSync(wait);
    }
  }
}

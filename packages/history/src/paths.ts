import { join } from "node:path";
import type { Repo } from "@whytrail/git";

// Paths in the repository, as git spells them.
export const CONTEXT_DIR = ".context";
export const CONFIG_FILE = ".context/config.json";
export const CURRENT_DIR = ".context/current";
export const WORKFLOWS_DIR = ".context/workflows";
export const PREFS_DIR = ".context/prefs";
export const HISTORY_DIR = ".context/history";
export const COMMITS_FILE = ".context/history/commits.jsonl";
export const TABLE_FILE = ".context/history/commits.md";
export const ENTRIES_DIR = ".context/history/entries";
export const ARCHIVES_DIR = ".context/history/archives";
export const FORGOTTEN_DIR = ".context/history/forgotten";
export const VERDICTS_DIR = ".context/history/verdicts";

/** These are relative to the local state: see `statePath`. */
export const GUARDS_DIR = "guards";
export const HOOK_LOG = "hook.log";
export const PULL_CACHE_DIR = "github";
export const DISTILLED_DIR = "distilled.v1";

export function isHistoryPath(path: string): boolean {
  return path.startsWith(`${HISTORY_DIR}/`);
}

/** A path in this worktree's local state, which is never committed and which `git clean` spares. */
export function statePath(repo: Repo, ...parts: string[]): string {
  return join(repo.gitDir, "whytrail", ...parts);
}

import { utimesSync } from "node:fs";
import type { FileChange, Repo } from "@whytrail/git";
import { readIfPresent, removeIfPresent, replaceFile } from "@whytrail/system";
import { statePath } from "../paths.ts";

// Git leaves no record of `git restore`. hooks/shims/watch.sh runs whenever git writes the index, and keeps one.

const watchFilePath = (repo: Repo, key: string, kind: string): string =>
  statePath(repo, "watch", `${key}.${kind}`);

/**
 * Starts to watch changed files in this work tree. A file is clean when it is `oldOid` again, or, without one, when it
 * is gone. `key` must be fit for a file name, and hold no space.
 */
export function watchFiles(
  repo: Repo,
  key: string,
  files: readonly Pick<FileChange, "path" | "oldOid">[],
): void {
  stopWatching(repo, key);
  const lines = files.flatMap(({ path, oldOid = "-" }) => (path.includes("\n") ? [] : `${oldOid} ${path}\n`));
  if (lines.length > 0) replaceFile(watchFilePath(repo, key, "files"), lines.join(""));
}

/** Makes the hook check every watched file next time. It otherwise checks only those written since its last run. */
export function checkAllWatched(repo: Repo, key: string): void {
  replaceFile(watchFilePath(repo, key, "checked"), "");
  utimesSync(watchFilePath(repo, key, "checked"), 0, 0);
}

/**
 * The watched files that were clean at some time, each with the blobs that it has held since. Undefined when the hook has
 * not run, and so cannot tell.
 */
export function filesSeenClean(repo: Repo, key: string): Map<string, string[]> | undefined {
  const seen = readIfPresent(watchFilePath(repo, key, "seen"))?.toString();
  if (seen === undefined) return undefined;
  const clean = new Map<string, string[]>();
  for (const [, state = "", path = ""] of seen.matchAll(/^(\w+) (.+)$/gm)) {
    if (state === "clean") clean.set(path, []);
    else clean.get(path)?.push(state);
  }
  return clean;
}

export function stopWatching(repo: Repo, key: string): void {
  for (const kind of ["files", "seen", "checked"]) removeIfPresent(watchFilePath(repo, key, kind));
}

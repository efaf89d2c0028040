import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "@whytrail/git";
import type { IndexOptions } from "@whytrail/search";

/** Reads from the index for a hook. Undefined when that failed or took too long: the hook goes on with what it has. */
export type LookUp = <T>(repo: Repo, read: (options: IndexOptions) => Promise<T>) => Promise<T | undefined>;

export function tellFault(error: unknown): undefined {
  if (process.env.WHYTRAIL_DEBUG) console.error(error);
}

/** All its reads together get this long, from now. */
export function lookUpWithin(ms: number): LookUp {
  const end = Date.now() + ms;
  // As it is now: the rehearsal of a commit points git at a temporary index.
  const env = { ...process.env };
  const indexing = new Set<string>();

  /** Otherwise a large history's first indexing would hold up every hook in turn. */
  function indexInBackground({ root }: Repo): undefined {
    if (indexing.has(root)) return;
    indexing.add(root);
    // Each does the part of the index's work that its hook needs.
    for (const args of [["check", "--staged"], ["brief"]]) {
      spawn(process.execPath, [process.argv[1] ?? "", ...args], {
        cwd: root,
        env,
        detached: true,
        stdio: "ignore",
        windowsHide: true,
      }).unref();
    }
  }

  return async (repo, read) => {
    if (Date.now() >= end) return undefined;
    // Indexing can block the event loop and so the timer, so its progress reports check the deadline too.
    const onProgress = (): void => {
      if (Date.now() >= end) throw new Error("The index was not ready in time.");
    };
    const found = await Promise.race([
      read({ onProgress, partial: true, quick: true }).then((value) => ({ value }), tellFault),
      sleep(end - Date.now() + 1, undefined, { ref: false }),
    ]);
    if (found) return found.value;
    return Date.now() >= end ? indexInBackground(repo) : undefined;
  };
}

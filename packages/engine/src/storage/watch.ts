import { type FSWatcher, watch } from "node:fs";
import { type RunHome, runPath } from "./home.ts";
import type { RunState } from "./schema.ts";
import { readRun } from "./store.ts";

/** A process that dies changes no file, and some file systems report no changes. */
const POLL_MS = 250;

/** The run's state now and after each change, until `signal` aborts or the loop is left. */
export async function* watchRun(home: RunHome, id: string, signal?: AbortSignal): AsyncGenerator<RunState> {
  let wake = (): void => {};
  let isStale = false;
  const changed = (): void => {
    isStale = true;
    wake();
  };
  const watcher = tryWatching(runPath(home, id), changed);
  const timer = setInterval(changed, POLL_MS);
  signal?.addEventListener("abort", changed);
  try {
    for (let last = ""; !signal?.aborted; ) {
      isStale = false;
      const state = readRun(home, id);
      const text = JSON.stringify(state);
      if (text !== last) yield state;
      last = text;
      if (!isStale) await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    watcher?.close();
    clearInterval(timer);
    signal?.removeEventListener("abort", changed);
  }
}

function tryWatching(folder: string, changed: () => void): FSWatcher | undefined {
  try {
    return watch(folder, (_, name) => name === "state.json" && changed()).on("error", () => {});
  } catch {
    return undefined;
  }
}

/** The state once the run has no process, or when `signal` aborts. */
export async function waitForRun(home: RunHome, id: string, signal?: AbortSignal): Promise<RunState> {
  for await (const state of watchRun(home, id, signal)) if (state.status !== "running") return state;
  return readRun(home, id);
}

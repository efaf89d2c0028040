import { existsSync, writeFileSync } from "node:fs";
import { endProcess, UserError } from "@whytrail/system";
import { endChildren } from "../storage/children.ts";
import type { RunHome } from "../storage/home.ts";
import { cancelPath, readOwner, withRunLock } from "../storage/owner.ts";
import type { RunState } from "../storage/schema.ts";
import { logEvents, readRun } from "../storage/store.ts";
import { waitForRun } from "../storage/watch.ts";
import { handToNewProcess } from "./hand-to-process.ts";

/** How long a run gets to stop before it is killed. Its children get 3 s, and then it has to clean up. */
const STOP_TIMEOUT_MS = 20_000;

export const canCancel = ({ status }: RunState): boolean => status !== "finished" && status !== "cancelled";

/** Ends a run, and resolves when none of its processes is left. It is then cancelled, or finished and `cut_short`. */
export async function cancelRun(home: RunHome, id: string): Promise<RunState> {
  const before = readRun(home, id);
  if (before.status === "finished")
    throw new UserError(`Run ${id} has finished, so there is nothing to cancel.`);
  if (before.status === "cancelled") return before;
  writeFileSync(cancelPath(home, id), "");
  let state = await waitOrKill(home, id);
  if (!canCancel(state)) return state;
  if (existsSync(state.cwd)) {
    // A new process sees the cancel at once, and only cleans up.
    withRunLock(home, id, () => {
      const now = readRun(home, id);
      if (now.status !== "running" && canCancel(now)) handToNewProcess(home, now, [{ type: "started" }]);
    });
    state = await waitOrKill(home, id);
    if (state.status !== "interrupted") return state;
  }
  await endChildren(home, id);
  return withRunLock(home, id, () => {
    const now = readRun(home, id);
    return canCancel(now) ? logEvents(home, now, [{ type: "stopped", status: "cancelled" }]) : now;
  });
}

async function waitOrKill(home: RunHome, id: string): Promise<RunState> {
  const state = await waitForRun(home, id, AbortSignal.timeout(STOP_TIMEOUT_MS));
  const owner = readOwner(home, id);
  if (state.status !== "running" || !owner) return state;
  await endProcess(owner);
  return readRun(home, id);
}

import { existsSync, writeFileSync } from "node:fs";
import { endProcess, UserError } from "@whytrail/system";
import { endChildren } from "./children.ts";
import type { RunHome } from "./home.ts";
import { cancelPath, readOwner, withRunLock } from "./owner.ts";
import type { RunState } from "./schema.ts";
import { logEvents, readRun } from "./store.ts";
import { takeUp } from "./take-up.ts";
import { waitForRun } from "./watch.ts";

/** Children get 3 s to end by themselves, and then the run has to clean up. */
const PATIENCE_MS = 20_000;

export const canCancel = ({ status }: RunState): boolean => status !== "finished" && status !== "cancelled";

/** Ends a run for good, and resolves when none of its processes is left. */
export async function cancelRun(home: RunHome, id: string): Promise<RunState> {
  const before = readRun(home, id);
  if (before.status === "finished")
    throw new UserError(`Run ${id} has finished, so there is nothing to cancel.`);
  if (before.status === "cancelled") return before;
  writeFileSync(cancelPath(home, id), "");
  let state = await stopped(home, id);
  if (!canCancel(state)) return state;
  if (existsSync(state.cwd)) {
    // A new process sees the cancel at once, and only cleans up.
    withRunLock(home, id, () => {
      const now = readRun(home, id);
      if (now.status !== "running" && canCancel(now)) takeUp(home, now, [{ type: "started" }]);
    });
    state = await stopped(home, id);
    if (state.status !== "interrupted") return state;
  }
  await endChildren(home, id);
  return withRunLock(home, id, () => {
    const now = readRun(home, id);
    return canCancel(now) ? logEvents(home, now, [{ type: "stopped", status: "cancelled" }]) : now;
  });
}

async function stopped(home: RunHome, id: string): Promise<RunState> {
  const state = await waitForRun(home, id, AbortSignal.timeout(PATIENCE_MS));
  const owner = readOwner(home, id);
  if (state.status !== "running" || !owner) return state;
  await endProcess(owner);
  return readRun(home, id);
}

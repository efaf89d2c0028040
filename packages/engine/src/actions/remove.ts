import { rmSync } from "node:fs";
import { UserError } from "@whytrail/system";
import { endChildren } from "../storage/children.ts";
import { type RunHome, runPath } from "../storage/home.ts";
import { withRunLock } from "../storage/owner.ts";
import type { RunState } from "../storage/schema.ts";
import { DamagedRun, readRun } from "../storage/store.ts";
import { refuseWhileRecording } from "./record.ts";

/** A run that is running, waiting or interrupted may have work half done, which only a cancel undoes. */
export const canRemove = ({ status }: RunState): boolean =>
  !["running", "waiting", "interrupted"].includes(status);

/** Deletes a run's folder, damaged or not. Notes that were recorded from it stay. */
export async function removeRun(home: RunHome, id: string): Promise<void> {
  if (isDamaged(home, id)) await endChildren(home, id);
  withRunLock(home, id, () => {
    const state = isDamaged(home, id) ? undefined : readRun(home, id);
    if (state && !canRemove(state)) {
      throw new UserError(`Run ${id} is ${state.status}. Cancel it first: whytrail runs cancel ${id}`);
    }
    refuseWhileRecording(home, id);
    rmSync(runPath(home, id), { recursive: true, force: true, maxRetries: 3 });
  });
}

function isDamaged(home: RunHome, id: string): boolean {
  try {
    readRun(home, id);
    return false;
  } catch (error) {
    if (error instanceof DamagedRun) return true;
    throw error;
  }
}

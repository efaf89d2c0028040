import { existsSync } from "node:fs";
import { UserError } from "@whytrail/system";
import type { RunHome } from "../storage/home.ts";
import { writeOwner } from "../storage/owner.ts";
import type { NewEvent, RunState } from "../storage/schema.ts";
import { logEvents } from "../storage/store.ts";

/** Logs `events`, the last of them a start, and hands the run to a new process. The caller holds the run's lock. */
export function handToNewProcess(home: RunHome, before: RunState, events: readonly NewEvent[]): RunState {
  const { id, cwd } = before;
  if (!existsSync(cwd)) throw new UserError(`Run ${id} worked in ${cwd}, which is gone.`);
  const { handle, release } = home.launch({ ...home, cwd }, id);
  try {
    writeOwner(home, id, handle);
    return logEvents(home, before, events);
  } finally {
    release();
  }
}

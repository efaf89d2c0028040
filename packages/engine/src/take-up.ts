import { existsSync } from "node:fs";
import { UserError } from "@whytrail/system";
import type { RunHome } from "./home.ts";
import { writeOwner } from "./owner.ts";
import type { NewEvent, RunState } from "./schema.ts";
import { logEvents } from "./store.ts";

/** Logs `events`, the last of them a start, and hands the run to a new process. The caller holds the run's lock. */
export function takeUp(home: RunHome, before: RunState, events: readonly NewEvent[]): RunState {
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

import { isAlive, replaceFile, UserError } from "@whytrail/system";
import { hasRun, type RunHome, runPath } from "./home.ts";
import { readAs } from "./json-file.ts";
import { appendEvent, readEvents } from "./log.ts";
import { readOwner } from "./owner.ts";
import { type NewEvent, type RunState, stateSchema } from "./schema.ts";
import { applyEvent, foldEvents } from "./state.ts";

export class DamagedRun extends UserError {}

export const runStatePath = (home: RunHome, id: string): string => runPath(home, id, "state.json");

export function writeRunState(home: RunHome, state: RunState): void {
  replaceFile(runStatePath(home, state.id), JSON.stringify(state));
}

/** Appends events and writes the state, for a run that has no process at work. The caller holds its lock. */
export function logEvents(home: RunHome, before: RunState, events: readonly NewEvent[]): RunState {
  const state = events.reduce((sum, event) => applyEvent(sum, appendEvent(home, before.id, event)), before);
  writeRunState(home, state);
  return state;
}

export function readRun(home: RunHome, id: string): RunState {
  if (!hasRun(home, id))
    throw new UserError(`There is no run ${id} here. \`whytrail runs list\` shows them.`);
  const stored = readAs(stateSchema, runStatePath(home, id));
  if (stored && (stored.status !== "running" || hasLiveOwner(home, id))) return { ...stored, id };
  // Checked before the log is read, so a process that ends in between is not taken for one that crashed.
  const isLive = hasLiveOwner(home, id);
  const state = foldEvents(readEvents(home, id)) ?? stored;
  if (!state) {
    throw new DamagedRun(
      `The files of run ${id} are damaged, or from a later whytrail. They are in ${runPath(home, id)}.`,
    );
  }
  const status = state.status === "running" && !isLive ? "interrupted" : state.status;
  return { ...state, id, status, progress: stored?.progress, active: [] };
}

function hasLiveOwner(home: RunHome, id: string): boolean {
  const owner = readOwner(home, id);
  return owner !== undefined && isAlive(owner);
}

import { isAlive } from "@whytrail/agents/process";
import { UserError } from "@whytrail/git";
import { listIfPresent, replaceFile } from "@whytrail/history";
import { hasRun, isRunId, type RunHome, runPath } from "./home.ts";
import { readAs } from "./json-file.ts";
import { readEvents } from "./log.ts";
import { readOwner } from "./owner.ts";
import { type RunState, stateSchema } from "./schema.ts";
import { foldEvents } from "./state.ts";

export class DamagedRun extends UserError {}

export const statePath = (home: RunHome, id: string): string => runPath(home, id, "state.json");

export function writeState(home: RunHome, state: RunState): void {
  replaceFile(statePath(home, state.id), JSON.stringify(state));
}

export function readRun(home: RunHome, id: string): RunState {
  if (!hasRun(home, id))
    throw new UserError(`There is no run ${id} here. \`whytrail runs list\` shows them.`);
  const stored = readAs(stateSchema, statePath(home, id));
  if (stored && (stored.status !== "running" || isWorkedOn(home, id))) return { ...stored, id };
  // Asked before the log is read: a process that ends in between has logged how.
  const isLive = isWorkedOn(home, id);
  const state = foldEvents(readEvents(home, id)) ?? stored;
  if (!state) {
    throw new DamagedRun(
      `The files of run ${id} are damaged, or from a later whytrail. They are in ${runPath(home, id)}.`,
    );
  }
  const status = state.status === "running" && !isLive ? "interrupted" : state.status;
  const progress = readAs(stateSchema, statePath(home, id))?.progress;
  return { ...state, id, status, progress, active: [] };
}

function isWorkedOn(home: RunHome, id: string): boolean {
  const owner = readOwner(home, id);
  return owner !== undefined && isAlive(owner);
}

export interface RunList {
  /** Newest first. */
  runs: RunState[];
  damaged: { id: string; problem: string }[];
}

export function listRuns(home: RunHome, kinds?: readonly string[]): RunList {
  const list: RunList = { runs: [], damaged: [] };
  for (const id of listIfPresent(home.folder).filter(isRunId)) {
    if (kinds && !kinds.some((kind) => id.startsWith(`${kind}-`))) continue;
    try {
      list.runs.push(readRun(home, id));
    } catch (error) {
      if (!(error instanceof DamagedRun)) throw error;
      list.damaged.push({ id, problem: error.message });
    }
  }
  list.runs.sort((a, b) => (a.created_at < b.created_at ? 1 : -1));
  return list;
}

import { errorCode } from "../errors.ts";
import { processTable } from "./table.ts";
import type { ProcessHandle } from "./types.ts";

/** Matches no process, whichever gets the id next. */
const ALREADY_GONE = "gone";

export function handleOf(pid: number): ProcessHandle {
  // Windows tells a start time only slowly. A process that started after now is another one.
  if (process.platform === "win32") return { pid, started: String(Date.now()) };
  return { pid, started: processTable.one(pid)?.started ?? (exists(pid) && !isListed() ? "" : ALREADY_GONE) };
}

/** False for a zombie, and for another process that has been given the id. Windows checks only the id. */
export function isAlive({ pid, started }: ProcessHandle): boolean {
  if (!Number.isInteger(pid) || pid <= 0 || !exists(pid)) return false;
  if (process.platform === "win32") return true;
  const row = processTable.one(pid);
  return row ? started === "" || row.started === started : !isListed();
}

/** A negative id asks about a process group. */
export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** False on a system without /proc or `ps`. */
const isListed = (): boolean => processTable.one(process.pid) !== undefined;

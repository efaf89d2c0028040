import { errorCode } from "../errors.ts";
import { processTable } from "./table.ts";
import type { ProcessHandle } from "./types.ts";

/** The `started` of a process that has already exited. It matches no later process with the same id. */
const ALREADY_GONE = "gone";

export function processHandleFor(pid: number): ProcessHandle {
  // Asking Windows for a start time is slow, so record the present: a process that started later is a different one.
  if (process.platform === "win32") return { pid, started: String(Date.now()) };
  return {
    pid,
    started: processTable.one(pid)?.started ?? (pidExists(pid) && !canListProcesses() ? "" : ALREADY_GONE),
  };
}

/** False for a zombie, and for another process that has been given the id. Windows checks only the id. */
export function isAlive({ pid, started }: ProcessHandle): boolean {
  if (!Number.isInteger(pid) || pid <= 0 || !pidExists(pid)) return false;
  if (process.platform === "win32") return true;
  const row = processTable.one(pid);
  return row ? started === "" || row.started === started : !canListProcesses();
}

/** A negative id asks about a process group. */
export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** False on a system without /proc or `ps`. */
const canListProcesses = (): boolean => processTable.one(process.pid) !== undefined;

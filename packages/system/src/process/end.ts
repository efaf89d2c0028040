import { setTimeout as sleep } from "node:timers/promises";
import { endOnWindows } from "./end-windows.ts";
import { familyOf } from "./family.ts";
import { exists, isAlive } from "./handle.ts";
import { type ProcessRow, processTable } from "./table.ts";
import type { ProcessHandle } from "./types.ts";

const GRACE_MS = 3000;
const POLL_MS = 10;
/** A process that is stuck in the kernel, or is another user's, outlives SIGKILL. It must not hang us. */
const KILL_WAIT_MS = 500;
const MAX_KILL_ROUNDS = 6;
const MAX_SECOND_LOOKS = 5;

/** Ends a process and all that it started, also when only those are left. */
export function endProcess(handle: ProcessHandle): Promise<void> {
  return process.platform === "win32" ? endOnWindows(handle, false) : endFamily(handle, false);
}

/** For a child of this process, whose id cannot have gone to another yet. */
export async function endChild(handle: ProcessHandle, hasExited: boolean): Promise<void> {
  if (process.platform === "win32") return hasExited ? undefined : endOnWindows(handle, true);
  // `ps` is too slow to run after every call.
  if (hasExited && process.platform !== "linux" && !exists(-handle.pid)) return;
  await endFamily(handle, true);
  // All that can be done where processes cannot be listed.
  if (handle.started === "") send([{ pid: -handle.pid }], "SIGKILL");
}

async function endFamily(root: ProcessHandle, ownsGroup: boolean): Promise<void> {
  let left: ProcessRow[] = [];
  const anyLeft = async (): Promise<boolean> => {
    for (let look = 0; ; look++) {
      const rows = processTable.all(root.started).filter(({ pid }) => pid > 1 && pid !== process.pid);
      const { members, isUnsure } = familyOf(root, rows, left, ownsGroup);
      left = members;
      if (left.length > 0 || !isUnsure || look === MAX_SECOND_LOOKS) return left.length > 0;
      await sleep(POLL_MS);
    }
  };
  if (!(await anyLeft())) return;

  // The root alone comes first: an agent ends its own tools, and fails to when they are signalled with it.
  const deadline = performance.now() + GRACE_MS;
  const first = left.filter(({ pid }) => pid === root.pid);
  send(first, "SIGTERM");
  await untilGone(first, deadline);
  if (!(await anyLeft())) return;
  if (performance.now() < deadline) {
    send(left, "SIGTERM");
    await untilGone(left, deadline);
  }
  for (let round = 0; round < MAX_KILL_ROUNDS && (await anyLeft()); round++) {
    send(left, "SIGKILL");
    await untilGone(left, performance.now() + KILL_WAIT_MS);
  }
}

function send(targets: readonly { pid: number }[], signal: NodeJS.Signals): void {
  for (const { pid } of targets) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended, or it is another user's.
    }
  }
}

async function untilGone(targets: readonly ProcessHandle[], deadline: number): Promise<void> {
  while (targets.some(isAlive) && performance.now() < deadline) await sleep(POLL_MS);
}

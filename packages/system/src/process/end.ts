import { setTimeout as sleep } from "node:timers/promises";
import { endOnWindows } from "./end-windows.ts";
import { findFamily } from "./family.ts";
import { isAlive, pidExists } from "./handle.ts";
import { processTable } from "./table.ts";
import type { ProcessHandle, ProcessRow } from "./types.ts";

const GRACE_MS = 3000;
const POLL_MS = 10;
/** A process that is stuck in the kernel, or is another user's, outlives SIGKILL. It must not hang us. */
const KILL_WAIT_MS = 500;
const MAX_KILL_ROUNDS = 6;
const MAX_RECHECKS = 5;

/** Ends a process and all that it started, even if the process itself has already exited. */
export function endProcess(handle: ProcessHandle): Promise<void> {
  return process.platform === "win32" ? endOnWindows(handle, false) : endFamily(handle, false);
}

/** `endProcess` for a child of this process. Its id cannot have been reused yet, so its process group can be trusted. */
export async function endChild(handle: ProcessHandle, hasExited: boolean): Promise<void> {
  if (process.platform === "win32") return hasExited ? undefined : endOnWindows(handle, true);
  // `ps` is too slow to run after every call.
  if (hasExited && process.platform !== "linux" && !pidExists(-handle.pid)) return;
  await endFamily(handle, true);
  // Where processes cannot be listed, killing the group is all that can be done.
  if (handle.started === "") sendSignal([{ pid: -handle.pid }], "SIGKILL");
}

async function endFamily(root: ProcessHandle, ownsGroup: boolean): Promise<void> {
  let remaining: ProcessRow[] = [];
  const anyRemaining = async (): Promise<boolean> => {
    for (let attempt = 0; ; attempt++) {
      const rows = processTable.all(root.started).filter(({ pid }) => pid > 1 && pid !== process.pid);
      const { members, isUnsure } = findFamily(root, rows, remaining, ownsGroup);
      remaining = members;
      if (remaining.length > 0 || !isUnsure || attempt === MAX_RECHECKS) return remaining.length > 0;
      await sleep(POLL_MS);
    }
  };
  if (!(await anyRemaining())) return;

  // Signal only the root at first: an agent ends its own tools, and fails to if they are signalled at the same time.
  const deadline = performance.now() + GRACE_MS;
  const first = remaining.filter(({ pid }) => pid === root.pid);
  sendSignal(first, "SIGTERM");
  await waitForExit(first, deadline);
  if (!(await anyRemaining())) return;
  if (performance.now() < deadline) {
    sendSignal(remaining, "SIGTERM");
    await waitForExit(remaining, deadline);
  }
  for (let round = 0; round < MAX_KILL_ROUNDS && (await anyRemaining()); round++) {
    sendSignal(remaining, "SIGKILL");
    await waitForExit(remaining, performance.now() + KILL_WAIT_MS);
  }
}

function sendSignal(targets: readonly { pid: number }[], signal: NodeJS.Signals): void {
  for (const { pid } of targets) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended, or it is another user's.
    }
  }
}

async function waitForExit(targets: readonly ProcessHandle[], deadline: number): Promise<void> {
  while (targets.some(isAlive) && performance.now() < deadline) await sleep(POLL_MS);
}

import { writeFileSync } from "node:fs";
import { errorCode } from "./errors.ts";
import { readIfPresent, removeIfPresent, sleepSync } from "./files.ts";

// A holder needs milliseconds. One that takes this long is stuck, or its process id now belongs to another program.
const STALE_AFTER_MS = 2000;

/** Runs `work` while no other whytrail holds the lock at `path`. */
export function withFileLock<T>(path: string, work: () => T): T {
  const token = `${process.pid} ${Math.random()}`;
  acquire(path, token);
  try {
    return work();
  } finally {
    if (readIfPresent(path)?.toString() === token) removeIfPresent(path);
  }
}

function acquire(path: string, token: string): void {
  let watched: string | undefined;
  let since = Date.now();
  while (!tryCreate(path, token)) {
    const holder = readIfPresent(path)?.toString();
    if (holder !== watched) [watched, since] = [holder, Date.now()];
    const isStale = Date.now() - since > STALE_AFTER_MS || hasExited(Number.parseInt(holder ?? "", 10));
    // Check that the lock is still that holder's: it may have finished normally, and another process taken the lock.
    if (isStale && readIfPresent(path)?.toString() === holder) removeIfPresent(path);
    else sleepSync(2 + Math.random() * 8);
  }
}

function tryCreate(path: string, token: string): boolean {
  try {
    writeFileSync(path, token, { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

function hasExited(pid: number): boolean {
  try {
    if (pid > 0) process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

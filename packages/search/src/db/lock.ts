import { existsSync, mkdirSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@whytrail/system";
import { causeCode, openSqlite } from "./open.ts";

/** A search gives up after waiting this long for another process's update, which an overloaded machine can exceed. */
const MAX_WAIT_MS = 10 * 60_000;

/**
 * Runs `work` while no other process or call does. The lock is a transaction on an empty database of its own: the
 * system frees it when its holder dies, and it outlives a rebuild, which deletes the index. Waiting never blocks.
 */
export async function withLock<T>(path: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const lock = openSqlite(path, { timeout: 0 });
  try {
    const started = Date.now();
    for (let attempt = 0; ; attempt++) {
      try {
        lock.exec("begin immediate");
        break;
      } catch (error) {
        if (attempt < 3 && /^SQLITE_(?:NOTADB|CORRUPT)/.test(causeCode(error))) truncateSync(path);
        else if (!causeCode(error).startsWith("SQLITE_BUSY")) throw error;
      }
      if (Date.now() - started > MAX_WAIT_MS) {
        throw new UserError(
          "Another whytrail has been updating the index for 10 minutes. Resume or stop it.",
        );
      }
      onWait?.();
      await sleep(Math.min(2 + attempt * 2, 25));
    }
    return await work();
  } finally {
    lock.close();
  }
}

/** Whether some process or call holds the lock now. */
export function isLocked(path: string): boolean {
  let lock: ReturnType<typeof openSqlite> | undefined;
  try {
    lock = existsSync(path) ? openSqlite(path, { timeout: 0 }) : undefined;
    lock?.exec("begin immediate");
    return false;
  } catch (error) {
    return causeCode(error).startsWith("SQLITE_BUSY");
  } finally {
    lock?.close();
  }
}

/** Runs `work` under the lock if that is free now. A busy lock, or a file that cannot be changed, skips it. */
export function whileFree(path: string, work: () => void): void {
  let lock: ReturnType<typeof openSqlite> | undefined;
  try {
    lock = openSqlite(path, { timeout: 0 });
    lock.exec("begin immediate");
    work();
  } catch (error) {
    if (!causeCode(error)) throw error;
  } finally {
    lock?.close();
  }
}

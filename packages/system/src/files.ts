import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "./errors.ts";

function ignoreMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function readIfPresent(path: string): Buffer | undefined {
  return ignoreMissing(() => readFileSync(path));
}

/** The first bytes of a file that may be large. */
export function readStart(path: string, length: number): Buffer | undefined {
  const file = ignoreMissing(() => openSync(path, "r"));
  if (file === undefined) return undefined;
  try {
    const start = Buffer.alloc(length);
    return start.subarray(0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

export function listIfPresent(folder: string): string[] {
  // A commit lists a dozen folders that are mostly missing, and an error costs more than asking first.
  return ignoreMissing(() => statSync(folder, { throwIfNoEntry: false }) && readdirSync(folder).sort()) ?? [];
}

/** Uses `unlinkSync`, because `rmSync` loads Node's module for removing folders, which would slow every commit. */
export function removeIfPresent(path: string): void {
  ignoreMissing(() => unlinkSync(path));
}

/** Write, then rename, so that a reader or a crash never sees half a file. */
export function replaceFile(path: string, content: string | Buffer, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, content, mode === undefined ? {} : { mode });
    renameWithRetry(temporary, path);
  } catch (error) {
    removeIfPresent(temporary);
    throw error;
  }
}

export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** On Windows a virus scanner or an editor can hold either file for a moment. */
export function renameWithRetry(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const isBusy = ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
      if (process.platform !== "win32" || !isBusy || attempt === 8) throw error;
      sleepSync(attempt * 20);
    }
  }
}

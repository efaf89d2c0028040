import { existsSync } from "node:fs";
import { type ProcessHandle, replaceFile, withFileLock } from "@whytrail/system";
import * as z from "zod/mini";
import { type RunHome, runPath } from "./home.ts";
import { readAs } from "./json-file.ts";
import { RUN_FORMAT } from "./schema.ts";

export const handleSchema = z.object({
  pid: z.int().check(z.gt(1)),
  started: z.string(),
  marker: z.optional(z.string()),
});

/** The process that last worked on the run. */
export function readOwner(home: RunHome, id: string): ProcessHandle | undefined {
  return readAs(handleSchema, runPath(home, id, "process.json"));
}

export function writeOwner(home: RunHome, id: string, handle: ProcessHandle): void {
  writeHandle(runPath(home, id, "process.json"), handle);
}

export function writeHandle(path: string, handle: ProcessHandle): void {
  replaceFile(path, JSON.stringify({ version: RUN_FORMAT, ...handle }));
}

/** Each change of a run's status is made under this lock. */
export function withRunLock<T>(home: RunHome, id: string, work: () => T): T {
  return withFileLock(runPath(home, id, "lock"), work);
}

export const cancelPath = (home: RunHome, id: string): string => runPath(home, id, "cancel");

export const isCancelAsked = (home: RunHome, id: string): boolean => existsSync(cancelPath(home, id));

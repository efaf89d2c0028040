import { mkdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { readIfPresent, removeIfPresent, replaceFile, UserError, withFileLock } from "@whytrail/system";
import type { Run } from "../types.ts";
import { pathDigest, type RunHome } from "./home.ts";
import { readRun } from "./store.ts";

/**
 * Makes `run.writing`, which lets one run at a time write to a checkout. After an error the claim stays until the run
 * ends, because another run would take the half-made edits for the user's.
 */
export function createWriterLock(home: RunHome, id: string): Run["writing"] {
  const depths = new Map<string, number>();
  const enter = (path: string, by: number) => depths.set(path, (depths.get(path) ?? 0) + by).get(path);
  return async (checkout, work) => {
    const path = join(home.folder, "writers", pathDigest(realpathSync(checkout)));
    mkdirSync(dirname(path), { recursive: true });
    withFileLock(`${path}.lock`, () => {
      const holder = readIfPresent(path)?.toString();
      if (holder && holder !== id) refuseWhileBusy(home, holder);
      replaceFile(path, id);
    });
    enter(path, 1);
    const value = await work();
    if (enter(path, -1) === 0) removeIfPresent(path);
    return value;
  };
}

const ADVICE: Record<string, string> = {
  running: "Wait for it",
  waiting: "It has a question: answer it",
  interrupted: "It was interrupted: resume it",
};

function refuseWhileBusy(home: RunHome, holder: string): void {
  let status: string | undefined;
  try {
    status = readRun(home, holder).status;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  const advice = ADVICE[status ?? ""];
  if (!advice) return;
  throw new UserError(
    `Run ${holder} is writing to this checkout. ${advice}, or run \`whytrail runs cancel ${holder}\`.`,
  );
}

import { mkdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "@whytrail/git";
import { readIfPresent, removeIfPresent, replaceFile, withFileLock } from "@whytrail/history";
import { pathDigest, type RunHome } from "./home.ts";
import { readRun } from "./store.ts";

/** An interrupted run keeps its claim, because its half-made edits would pass for the user's. */
export async function asOnlyWriter<T>(
  home: RunHome,
  id: string,
  checkout: string,
  work: () => Promise<T>,
): Promise<T> {
  const path = join(home.folder, "writers", pathDigest(realpathSync(checkout)));
  mkdirSync(dirname(path), { recursive: true });
  withFileLock(`${path}.lock`, () => {
    const holder = readIfPresent(path)?.toString();
    if (holder && holder !== id) refuseWhileBusy(home, holder);
    replaceFile(path, id);
  });
  try {
    return await work();
  } finally {
    removeIfPresent(path);
  }
}

function refuseWhileBusy(home: RunHome, holder: string): void {
  let status: string | undefined;
  try {
    status = readRun(home, holder).status;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  if (status !== "running" && status !== "interrupted") return;
  const advice = status === "running" ? "Wait for it" : "It was interrupted: resume it";
  throw new UserError(
    `Run ${holder} is writing to this checkout. ${advice}, or run \`whytrail runs cancel ${holder}\`.`,
  );
}

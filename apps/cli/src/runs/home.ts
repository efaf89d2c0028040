import { join } from "node:path";
import { findRunHome, processLauncher, type RunHome } from "@whytrail/engine";
import type { Command } from "commander";
import { workingDir } from "../command.ts";

/** The bundle that each run's process starts from. */
export const WORKER = join(import.meta.dirname, "worker.cjs");

export function commandRunHome(command: Command): Promise<RunHome> {
  return findRunHome(workingDir(command), processLauncher(WORKER));
}

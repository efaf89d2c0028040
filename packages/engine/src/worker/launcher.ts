import { spawn } from "node:child_process";
import { processHandleFor, UserError } from "@whytrail/system";
import type { Launcher } from "../storage/home.ts";

/** Starts each run in a process of its own, which outlives this one. `worker` is the program that calls `runWorker`. */
export function processLauncher(worker: string): Launcher {
  return (home, id) => {
    const child = spawn(process.execPath, [worker, id], {
      cwd: home.cwd,
      env: home.env,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true,
    });
    child.on("error", () => {});
    if (child.pid === undefined)
      throw new UserError(`A process for the run could not be started in ${home.cwd}.`);
    child.stdin.on("error", () => {});
    child.unref();
    return { handle: processHandleFor(child.pid), release: () => child.stdin.end() };
  };
}

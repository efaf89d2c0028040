import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type ProcessHandle,
  processHandleFor,
  readIfPresent,
  replaceFile,
  UserError,
} from "@whytrail/system";
import type { WorkspacePaths } from "../locations.ts";

export interface Guardian {
  handle: ProcessHandle;
  dismiss(): void;
}

/** Waits in a shell, so that Node is started only when there is something to do. */
const WAITING = ["/bin/sh", "-c", 'trap "" TERM; read -r line; exec "$@"', "whytrail-guardian"];

/** Starts the guardian: a process that restores the user's files as soon as this one dies, which closes its stdin. */
export function startGuardian({ guardian, journal, children }: WorkspacePaths): Guardian {
  // Beside the run's bundle, or beside this file when it runs from source. CommonJS has no `import.meta`.
  const original = join(/* turbopackIgnore: true */ import.meta.dirname ?? __dirname, "guardian.cjs");
  const code = readIfPresent(original);
  if (!code) throw new UserError(`${original} is missing, so no file was changed. Install whytrail again.`);
  // A copy runs, since a command such as `npm ci` may have removed whytrail just when the guardian is needed.
  replaceFile(guardian, code);
  const waiting = process.platform !== "win32" && existsSync("/bin/sh") ? WAITING : [];
  const [program = "", ...args] = [...waiting, process.execPath, guardian, journal, children, original];
  const child = spawn(/* turbopackIgnore: true */ program, args, {
    // Without the markers by which a run's processes are found and ended.
    env: (process.env.SystemRoot ? { SystemRoot: process.env.SystemRoot } : {}) as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  } as const);
  child.on("error", () => {});
  if (child.pid === undefined) throw new UserError("No process could be started, so no file was changed.");
  child.stdin.on("error", () => {});
  return { handle: processHandleFor(child.pid), dismiss: () => void child.kill("SIGKILL") };
}

import { spawn } from "node:child_process";
import type * as Fs from "node:fs";
import { existsSync } from "node:fs";
import type * as Path from "node:path";
import { handleOf, type ProcessHandle, UserError } from "@whytrail/system";
import type { Places } from "./places.ts";
import { swapFiles } from "./swap.ts";

export interface Guardian {
  handle: ProcessHandle;
  dismiss(): void;
}

/** Waits in a shell, so that Node is started only when there is something to do. */
const WAITING = ["/bin/sh", "-c", 'trap "" TERM; read -r line; exec "$@"', "whytrail-guardian"];

/** Starts a process that takes the placed files out as soon as this one dies, which closes its stdin. */
export function startGuardian({ journal, children }: Places): Guardian {
  // tsx wraps functions in `__name`.
  const script = `const __name = (f) => f; (${guard})(require("fs"), require("path"), ${swapFiles}, ...process.argv.slice(1))`;
  const waiting = process.platform !== "win32" && existsSync("/bin/sh") ? WAITING : [];
  const [program = "", ...args] = [...waiting, process.execPath, "-e", script, journal, children];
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
  return { handle: handleOf(child.pid), dismiss: () => void child.kill("SIGKILL") };
}

/** Runs as text, like `swapFiles`. A journal with someone else's edit stays, for the run's next process to report. */
function guard(
  fs: typeof Fs,
  paths: typeof Path,
  swap: typeof swapFiles,
  folder: string,
  children: string,
): void {
  const signalAll = (signal: NodeJS.Signals | 0): boolean => {
    const names = fs.existsSync(children) ? fs.readdirSync(children) : [];
    const reached = names.filter((name) => {
      const pid = Number(/^(\d+)\.json$/.exec(name)?.[1]);
      try {
        return pid > 1 && process.kill(process.platform === "win32" ? pid : -pid, signal);
      } catch {
        return false;
      }
    });
    return reached.length > 0;
  };
  const pause = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));
  process.on("SIGTERM", () => {});
  process.stdin.resume().on("close", async () => {
    // The command goes first, since it could still write to the files.
    signalAll("SIGTERM");
    for (let look = 0; look < 25 && signalAll(0); look++) await pause(20);
    signalAll("SIGKILL");
    const file = paths.join(folder, "journal.json");
    if (!fs.existsSync(file)) return;
    const journal = JSON.parse(fs.readFileSync(file, "utf8"));
    for (let tries = 1; tries <= 8; tries++) {
      try {
        if (swap({ fs, paths, rename: fs.renameSync }, folder, journal, "before").length > 0) return;
        fs.unlinkSync(file);
        return fs.rmSync(folder, { recursive: true, force: true });
      } catch {
        // On Windows a file stays busy for a moment after its reader has gone.
        await pause(tries * 50);
      }
    }
  });
}

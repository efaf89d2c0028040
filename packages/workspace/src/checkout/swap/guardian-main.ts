// The guardian's process, bundled as guardian.cjs. When the run's process dies, it ends the run's commands and
// puts the user's files back.
import { existsSync, readFileSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listIfPresent } from "@whytrail/system";
import { type SwapJournal, swapFiles } from "./swap-files.ts";

const [folder = "", children = ""] = process.argv.slice(2);

/** Says whether any command was still there. */
function signalCommands(signal: NodeJS.Signals | 0): boolean {
  const reached = listIfPresent(children).filter((name) => {
    const pid = Number(/^(\d+)\.json$/.exec(name)?.[1]);
    try {
      return pid > 1 && process.kill(process.platform === "win32" ? pid : -pid, signal);
    } catch {
      return false;
    }
  });
  return reached.length > 0;
}

async function endCommands(): Promise<void> {
  signalCommands("SIGTERM");
  for (let look = 0; look < 25 && signalCommands(0); look++) await sleep(20);
  signalCommands("SIGKILL");
}

/** A journal with someone else's edit stays, for the run's next process to report. */
async function restoreFiles(): Promise<void> {
  const file = join(folder, "journal.json");
  if (!existsSync(file)) return;
  const journal: SwapJournal = JSON.parse(readFileSync(file, "utf8"));
  for (let tries = 1; tries <= 8; tries++) {
    try {
      if (swapFiles(folder, journal, "before").length > 0) return;
      unlinkSync(file);
      return rmSync(folder, { recursive: true, force: true });
    } catch {
      // On Windows a file stays busy for a moment after its reader has gone.
      await sleep(tries * 50);
    }
  }
}

process.on("SIGTERM", () => {});
// The commands go first, since they could still write to the files.
process.stdin.resume().on("close", () => endCommands().then(restoreFiles));

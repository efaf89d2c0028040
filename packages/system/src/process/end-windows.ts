import { execFile } from "node:child_process";
import { join } from "node:path";
import { isAlive } from "./handle.ts";
import type { ProcessHandle } from "./types.ts";

/**
 * Ends a process tree at once, with no grace period. Windows finds descendants only through parents that still run, so
 * a process whose parent has exited escapes.
 */
export async function endOnWindows(handle: ProcessHandle, isOwnChild: boolean): Promise<void> {
  if (!isAlive(handle) || !(isOwnChild || (await isSameProcess(handle)))) return;
  await runSystemProgram("taskkill.exe", ["/pid", String(handle.pid), "/t", "/f"]);
}

async function isSameProcess({ pid, started }: ProcessHandle): Promise<boolean> {
  const script = `([DateTimeOffset](Get-Process -Id ${pid}).StartTime).ToUnixTimeMilliseconds()`;
  const startTime = await runSystemProgram("WindowsPowerShell/v1.0/powershell.exe", [
    "-NoProfile",
    "-Command",
    script,
  ]);
  return Number.parseInt(startTime, 10) <= Number(started);
}

/** Runs it by its absolute path, because Windows would look in the current folder first. */
function runSystemProgram(name: string, args: string[]): Promise<string> {
  const path = join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
  return new Promise((resolve) => {
    execFile(path, args, { windowsHide: true, timeout: 15_000 }, (_, stdout) => resolve(stdout));
  });
}

import { execFile } from "node:child_process";
import { join } from "node:path";
import { isAlive } from "./handle.ts";
import type { ProcessHandle } from "./types.ts";

/** Windows finds descendants only through a root that still runs. */
export async function endOnWindows(handle: ProcessHandle, isOwnChild: boolean): Promise<void> {
  if (!isAlive(handle) || !(isOwnChild || (await isSameProcess(handle)))) return;
  await systemProgram("taskkill.exe", ["/pid", String(handle.pid), "/t", "/f"]);
}

async function isSameProcess({ pid, started }: ProcessHandle): Promise<boolean> {
  const script = `([DateTimeOffset](Get-Process -Id ${pid}).StartTime).ToUnixTimeMilliseconds()`;
  const told = await systemProgram("WindowsPowerShell/v1.0/powershell.exe", [
    "-NoProfile",
    "-Command",
    script,
  ]);
  return Number.parseInt(told, 10) <= Number(started);
}

/** By its whole path, because Windows looks in the current folder first. */
function systemProgram(name: string, args: string[]): Promise<string> {
  const path = join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
  return new Promise((resolve) => {
    execFile(path, args, { windowsHide: true, timeout: 15_000 }, (_, stdout) => resolve(stdout));
  });
}

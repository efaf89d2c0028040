import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import type { ProcessRow, ProcessTable } from "./types.ts";

const MAX_LISTINGS = 4;
const lineBuffer = Buffer.allocUnsafe(2048);
let bootId: string | undefined;

export const procTable: ProcessTable = {
  one: (pid) => readRow(String(pid), 0),
  all(since) {
    const oldest = Number(since.split(":")[1]) || 0;
    const seen = new Set<string>();
    const rows: ProcessRow[] = [];
    // A daemon forks and exits between a listing and a read, so list until nothing is new.
    for (let listing = 0; listing < MAX_LISTINGS; listing++) {
      const fresh = readdirSync("/proc").filter((name) => /^\d/.test(name) && !seen.has(name));
      if (fresh.length === 0) break;
      for (const name of fresh) {
        seen.add(name);
        const row = readRow(name, oldest);
        if (row) rows.push(row);
      }
    }
    return rows;
  },
};

function readRow(pid: string, oldest: number): ProcessRow | undefined {
  const stat = readLine(`/proc/${pid}/stat`);
  // The program's name comes first, and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 20);
  const [state, parent, group] = fields;
  const ticks = fields[19];
  if (!ticks || state === "Z" || state === "X" || Number(ticks) < oldest) return undefined;
  // Ticks count from the boot, so they repeat after the next one.
  bootId ??= readLine("/proc/sys/kernel/random/boot_id").slice(0, 8);
  return {
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    started: `${bootId}:${ticks}`,
    environment() {
      try {
        // It reads as empty in the middle of an exec.
        return readFileSync(`/proc/${pid}/environ`, "latin1") || (state === "S" ? "" : undefined);
      } catch {
        return "";
      }
    },
  };
}

/** One read into one buffer, since this is done for every process after every call. */
function readLine(path: string): string {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return lineBuffer.toString("latin1", 0, readSync(file, lineBuffer));
  } catch {
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

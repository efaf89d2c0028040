import { spawnSync } from "node:child_process";
import type { ProcessRow, ProcessTable } from "./types.ts";

const COLUMNS = ["pid", "ppid", "pgid", "stat", "lstart", "command"].flatMap((name) => ["-o", `${name}=`]);
const WITH_ENVIRONMENT = process.platform === "darwin" ? "-E" : "-e";
const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ [\d:]+ \d+)(.*)$/;

export const psTable: ProcessTable = {
  one: (pid) => ps(["-p", String(pid)])[0],
  all: () => ps(["-A", "-ww", WITH_ENVIRONMENT]),
};

function ps(selection: string[]): ProcessRow[] {
  const { stdout } = spawnSync("/bin/ps", [...selection, ...COLUMNS], {
    // A start time has to read the same from every terminal.
    env: { ...process.env, LC_ALL: "C", TZ: "UTC" },
    encoding: "latin1",
    maxBuffer: 256 * 1024 * 1024,
  });
  return (stdout ?? "").split("\n").flatMap((line) => {
    const [, pid, parent, group, state, started, rest] = ROW.exec(line) ?? [];
    if (!started || state?.startsWith("Z")) return [];
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started,
      environment: () => rest,
    };
  });
}

import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "./repo.ts";
import { git, gitRecords } from "./run.ts";

export interface ReflogStep {
  /** Where the ref pointed after this step. */
  oid: string;
  message: string;
}

const TAIL_BYTES = 16 * 1024;
const MAX_STEPS = 12;

const usesReftable = (repo: Repo): boolean => existsSync(join(repo.commonDir, "reftable"));
const logPath = (repo: Repo, ref: string): string =>
  join(ref === "HEAD" ? repo.gitDir : repo.commonDir, "logs", ref);

/** Calls `use` with the log's last whole lines, newest first, as latin1. */
function withTail<T>(
  path: string,
  flags: string,
  use: (lines: string[], file: number, size: number) => T,
): T {
  const file = openSync(path, flags);
  try {
    const { size } = fstatSync(file);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(file, tail, 0, tail.length, size - tail.length);
    const lines = tail.toString("latin1").split("\n");
    return use(lines.slice(size > tail.length ? 1 : 0, -1).reverse(), file, size);
  } finally {
    closeSync(file);
  }
}

/** HEAD's last few steps, newest first. Empty when the reflog is off. */
export async function recentReflogSteps(repo: Repo): Promise<ReflogStep[]> {
  const step = (oid = "", line: string): ReflogStep => ({ oid, message: line.split("\t")[1] ?? "" });
  if (usesReftable(repo)) {
    const args = ["log", "-g", `-${MAX_STEPS}`, "--no-show-signature", "--format=%H%x09%gs", "HEAD", "--"];
    // Git fails where HEAD has no commit yet.
    const lines = await gitRecords(repo.root, args, { okCodes: [128] });
    return lines.map((line) => step(line.split("\t")[0], line));
  }
  if (!existsSync(logPath(repo, "HEAD"))) return [];
  return withTail(logPath(repo, "HEAD"), "r", (lines) =>
    lines.slice(0, MAX_STEPS).map((line) => step(line.split(" ")[1], Buffer.from(line, "latin1").toString())),
  );
}

/**
 * After `ref` went to `from` and then to `to`, makes its reflog show one step to `to`. `git reflog delete`
 * would rewrite the whole log, so a plain log has its last two lines joined in place.
 */
export async function joinLastReflogSteps(repo: Repo, ref: string, from: string, to: string): Promise<void> {
  if (usesReftable(repo)) {
    const last = await gitRecords(repo.root, ["rev-list", "-g", "-2", ref, "--"]);
    if (last[0] === to && last[1] === from)
      await git(repo.root, ["reflog", "delete", "--rewrite", `${ref}@{1}`]);
    return;
  }
  if (!existsSync(logPath(repo, ref))) return;
  withTail(logPath(repo, ref), "r+", ([last, earlier], file, size) => {
    if (!last?.startsWith(`${from} ${to} `) || earlier?.split(" ")[1] !== from) return;
    const end = size - last.length - 1;
    writeSync(file, to, end - earlier.length + from.length, "latin1");
    ftruncateSync(file, end);
  });
}

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { readIfPresent } from "../files.ts";

export interface ReflogEntry {
  /** Seconds since the epoch. */
  time: number;
  message: string;
}

function reflogPath(repo: Repo, ref: string): string {
  return join(ref === "HEAD" ? repo.gitDir : repo.commonDir, "logs", ref);
}

/** A ref's reflog, oldest first. Only reftable needs a git process for it. */
export async function readReflog(repo: Repo, ref: string): Promise<ReflogEntry[]> {
  if (existsSync(join(repo.commonDir, "reftable"))) {
    const args = ["log", "-g", "--no-show-signature", "--date=unix", "--format=%gd%x09%gs", ref, "--"];
    // 128: the ref is unborn, or gone.
    return entries((await gitRecords(repo.root, args, { okCodes: [128] })).reverse(), /@\{(\d+)\}\t(.*)/);
  }
  const path = reflogPath(repo, ref);
  const text = existsSync(path) && statSync(path).isFile() ? String(readIfPresent(path)) : "";
  return reflogEntries(text);
}

export function reflogEntries(file: string): ReflogEntry[] {
  return entries(file.split("\n"), /> (\d+) [+-]\d{4}\t(.*)/);
}

function entries(lines: readonly string[], shape: RegExp): ReflogEntry[] {
  return lines.flatMap((line) => {
    const match = shape.exec(line);
    return match ? [{ time: Number(match[1]), message: match[2] ?? "" }] : [];
  });
}

/** When a branch was created, to the millisecond, where its reflog's file still tells. */
export function exactCreation(repo: Repo, ref: string, { time }: ReflogEntry): number | undefined {
  const path = reflogPath(repo, ref);
  const born = existsSync(path) ? statSync(path).birthtimeMs : 0;
  return Math.abs(born - (time * 1000 + 500)) < 600 ? born : undefined;
}

export async function isUnborn(repo: Repo, ref: string): Promise<boolean> {
  if (existsSync(join(repo.commonDir, ref))) return false;
  return !(await git(repo.root, ["rev-parse", "-q", "--verify", ref], { okCodes: [1] }));
}

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { readIfPresent, readStart } from "@whytrail/system";

export interface ReflogEntry {
  /** Seconds since the epoch. */
  time: number;
  /** Where the ref pointed after this step. */
  oid: string;
  message: string;
}

export function modifiedAt(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}

function reflogPath(repo: Repo, ref: string): string {
  return join(ref === "HEAD" ? repo.gitDir : repo.commonDir, "logs", ref);
}

/** A ref's reflog, oldest first, or nothing if it is known to be unchanged `since`. Only reftable needs git for it. */
export async function readReflog(
  repo: Repo,
  ref: string,
  { since = 0, firstOnly = false } = {},
): Promise<ReflogEntry[]> {
  if (existsSync(join(repo.commonDir, "reftable"))) {
    const args = ["log", "-g", "--no-show-signature", "--date=unix", "--format=%H %gd%x09%gs", ref, "--"];
    // 128: the ref is unborn, or gone.
    const lines = await gitRecords(repo.root, [`--git-dir=${repo.gitDir}`, ...args], { okCodes: [128] });
    return parseEntries(lines.reverse(), /^(\w+) .*?@\{(\d+)\}\t(.*)/);
  }
  const path = reflogPath(repo, ref);
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (!stats?.isFile() || stats.mtimeMs < since) return [];
  return reflogEntries(String(firstOnly ? readStart(path, 2048) : readIfPresent(path)));
}

/** The steps of a reflog from the second of `time` on. */
export async function stepsFrom(repo: Repo, ref: string, time: number): Promise<ReflogEntry[]> {
  return (await readReflog(repo, ref, { since: time })).filter((entry) => endOfSecond(entry) >= time);
}

export function endOfSecond({ time }: ReflogEntry): number {
  return time * 1000 + 999.999;
}

export function reflogEntries(file: string): ReflogEntry[] {
  return parseEntries(file.split("\n"), /^\w+ (\w+) .*?> (\d+) [+-]\d{4}\t(.*)/);
}

function parseEntries(lines: readonly string[], shape: RegExp): ReflogEntry[] {
  return lines.flatMap((line) => {
    const match = shape.exec(line);
    return match ? [{ oid: match[1] ?? "", time: Number(match[2]), message: match[3] ?? "" }] : [];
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

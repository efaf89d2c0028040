import { statSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import type { Block } from "./blocks.ts";
import { branchFolder, DETACHED, isSameFolder } from "./location.ts";
import { logPath, readLog } from "./log-file.ts";
import { exactCreation, isUnborn, type ReflogEntry, readReflog } from "./reflog.ts";

/** Notes that still lie in another branch's log, but have followed the work to this one. */
export interface Followed {
  folder: string;
  blocks: Block[];
}

/** The notes written in `folder` up to `until` came along. With no folder: on any branch. */
interface Origin {
  folder?: string;
  until: number;
}

const RENAMED = /^Branch: renamed refs\/heads\/(\S+) to /;
const CREATED = /^branch: Created from (.+)/;
const MOVED = /^checkout: moving from (\S+) to (\S+)$/;
const MAX_STEPS = 20;

/** No hook runs for `switch -c` or `branch -m`, so the reflogs tell afterwards. Oldest first. */
export async function followedNotes(
  repo: Repo,
  branch: string,
  folders: ReadonlySet<string>,
): Promise<Followed[]> {
  const others = [...folders].filter((folder) => !isSameFolder(repo, folder, branchFolder(branch)));
  if (others.length === 0 || branch === DETACHED) return [];
  const origins = await originsOf(repo, branch);
  return others
    .map((folder) => {
      const limits = origins
        .filter((origin) => isSameFolder(repo, origin.folder ?? folder, folder))
        .map(({ until }) => until);
      return { folder, until: Math.max(0, ...limits) };
    })
    .filter(({ until }) => until > 0)
    .sort((a, b) => a.until - b.until)
    .map(({ folder, until }) => ({ folder, blocks: writtenBy(repo, folder, until) }))
    .filter(({ blocks }) => blocks.length > 0);
}

function writtenBy(repo: Repo, folder: string, until: number): Block[] {
  const modified = statSync(logPath(repo, folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const blocks = readLog(repo, folder);
  if (modified <= until) return blocks;
  // A time typed by hand may be anything, so only ours are trusted.
  return blocks.filter(
    ({ raw, time }) => time && raw.startsWith(`## ${time}\n`) && Date.parse(time) <= until,
  );
}

async function originsOf(repo: Repo, start: string): Promise<Origin[]> {
  const origins: Origin[] = [];
  const head = await readReflog(repo, "HEAD");
  let branch = start;
  let limit = Number.POSITIVE_INFINITY;
  for (let step = 0; step < MAX_STEPS && branch !== DETACHED; step++) {
    const ref = `refs/heads/${branch}`;
    const log = await readReflog(repo, ref);
    const [first] = log;
    // A copy has its original's reflog.
    if (log.some(({ message }) => message.startsWith("Branch: copied "))) break;
    const names = log.flatMap((entry) => {
      const name = RENAMED.exec(entry.message)?.[1];
      if (name) origins.push({ folder: branchFolder(name), until: Math.min(limit, endOf(entry)) });
      return name ?? [];
    });
    // Before the first commit git logs nothing, and there is only one branch, whatever it was called.
    if (!first && head.length === 0 && (await isUnborn(repo, ref))) origins.push({ until: limit });
    if (!first) break;
    const exact = exactCreation(repo, ref, first);
    if (first.message.startsWith("commit (initial)") && head[0]?.message === first.message) {
      origins.push({ until: Math.min(limit, exact ?? endOf(first)) });
    }
    const from = switchedFrom(names[0] ?? branch, first, head);
    if (!from) break;
    // Only `switch -c` logs "from HEAD". With another start, a note of the same second may be younger than the branch.
    limit = Math.min(limit, exact ?? (first.message.endsWith(" HEAD") ? endOf(first) : first.time * 1000));
    origins.push({ folder: branchFolder(from), until: limit });
    branch = from;
  }
  return origins;
}

function endOf({ time }: ReflogEntry): number {
  return time * 1000 + 999;
}

/** The branch that was left, if `branch` was created and switched to in one go. */
function switchedFrom(
  branch: string,
  creation: ReflogEntry,
  head: readonly ReflogEntry[],
): string | undefined {
  const startPoint = CREATED.exec(creation.message)?.[1];
  // `git switch topic` creates it from origin/topic, but that is a branch that existed.
  if (!startPoint || startPoint.endsWith(`/${branch}`)) return undefined;
  for (const { time, message } of head) {
    const [, from, to] =
      (time === creation.time || time === creation.time + 1 ? MOVED.exec(message) : null) ?? [];
    if (from && to === branch) return /^[0-9a-f]{40,64}$/.test(from) ? DETACHED : from;
  }
  return undefined;
}

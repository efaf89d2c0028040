import { basename } from "node:path";
import type { Repo } from "@whytrail/git";
import type { Redacted } from "@whytrail/redact";
import { isTextList, RecordFolder } from "./records.ts";
import { stopWatching } from "./watched-files.ts";

/** The entry of an undone commit, waiting for its files to be committed again. */
export interface Leftover {
  name: string;
  leftAt: string;
  lines: Redacted<string>[];
  /** The linked worktree whose commit it was, by the name of its git directory. */
  worktree?: string;
}

/** After this long, a change to the same files is other work. The record is kept, but joins no commit. */
const WAITING_DAYS = 14;

/** The `leftAt` of work that was thrown away: kept, but waiting for nothing. */
const LONG_AGO = "1970-01-01T00:00:00.000Z";

export const leftoverFolder = new RecordFolder<Leftover>(
  "leftovers",
  (fields) => typeof fields.leftAt === "string" && isTextList(fields.lines),
  { isShared: true },
);

export function isWaiting(leftover: Leftover, now: Date): boolean {
  return now.getTime() - Date.parse(leftover.leftAt) < WAITING_DAYS * 24 * 3600 * 1000;
}

const worktreeOf = (repo: Repo): string | undefined =>
  repo.gitDir === repo.commonDir ? undefined : basename(repo.gitDir);

/** Without `leftAt`, its work was thrown away. */
export function leftoverOf(
  repo: Repo,
  name: string,
  lines: Redacted<string>[],
  leftAt: Date | undefined,
): Leftover {
  const worktree = worktreeOf(repo);
  return { name, leftAt: leftAt?.toISOString() ?? LONG_AGO, lines, ...(worktree && { worktree }) };
}

/** Undone work lies in one worktree's files. A change to the same files in another is other work. */
export const isOfWorktree = (repo: Repo, { worktree }: Leftover): boolean =>
  !worktree || worktree === worktreeOf(repo);

export function removeLeftover(repo: Repo, name: string): void {
  leftoverFolder.remove(repo, name);
  stopWatching(repo, name);
}

import { basename } from "node:path";
import type { Repo } from "@whytrail/git";
import type { Redacted } from "@whytrail/redact";
import { isTextList, RecordFolder } from "./record-folder.ts";
import { stopWatching } from "./watched-files.ts";

/** The entry of an undone commit, waiting for its files to be committed again. */
export interface Leftover {
  name: string;
  leftAt: string;
  lines: Redacted<string>[];
  /** The linked worktree whose commit it was, by the name of its git directory. */
  worktree?: string;
}

/** After this long, a change to the same files counts as unrelated work. The record is kept, but no commit takes it. */
const WAITING_DAYS = 14;

/** The `leftAt` of work that was thrown away. It is so old that the record is kept but no commit takes it. */
const LONG_AGO = "1970-01-01T00:00:00.000Z";

export const leftoverFolder = new RecordFolder<Leftover>(
  "leftovers",
  (fields) => typeof fields.leftAt === "string" && isTextList(fields.lines),
  { isShared: true },
);

export function isLeftoverWaiting(leftover: Leftover, now: Date): boolean {
  return now.getTime() - Date.parse(leftover.leftAt) < WAITING_DAYS * 24 * 3600 * 1000;
}

const linkedWorktreeName = (repo: Repo): string | undefined =>
  repo.gitDir === repo.commonDir ? undefined : basename(repo.gitDir);

/** Pass no `leftAt` when the work was thrown away, so that no later commit takes the entry. */
export function newLeftover(
  repo: Repo,
  name: string,
  lines: Redacted<string>[],
  leftAt: Date | undefined,
): Leftover {
  const worktree = linkedWorktreeName(repo);
  return { name, leftAt: leftAt?.toISOString() ?? LONG_AGO, lines, ...(worktree && { worktree }) };
}

/** The undone changes are in one worktree. A commit of the same files in another worktree is unrelated. */
export const belongsToWorktree = (repo: Repo, { worktree }: Leftover): boolean =>
  !worktree || worktree === linkedWorktreeName(repo);

export function removeLeftover(repo: Repo, name: string): void {
  leftoverFolder.remove(repo, name);
  stopWatching(repo, name);
}

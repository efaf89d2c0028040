// The commit that is under way in a worktree has a folder, `whytrail/commit/`. pre-commit fills it, the shims of the
// later hooks read it, and post-commit removes it. Making it is also the lock between commits in one checkout.
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { EntrySources } from "@whytrail/entry-builder";
import type { Repo, TreeChange } from "@whytrail/git";
import { type ContextEntry, parseObject, statePath } from "@whytrail/history";
import { errorCode, readIfPresent, sleepSync } from "@whytrail/system";
import type { Unstaged } from "../checkout/unstaged.ts";
import { isCommitting } from "../git/caller.ts";
import type { StateUpdates } from "./state-updates.ts";

/** What pre-commit put into the index, and what is left to do once a commit holds it. */
export interface StagedEntry {
  version: 1;
  /** The commit that was at HEAD. */
  after: string | undefined;
  fromTree: string;
  files: TreeChange[];
  unstaged: Unstaged;
  taken: string[];
  chores: StateUpdates;
  /** The lines that the hook prints once the commit is made. */
  warnings: string[];
  /** The lines about its conflicts, if it has this tree and supersedes no more than was planned. */
  conflicts?: { tree: string; lines: string[] } | undefined;
  /** Its quotes are picked once its message is known. */
  awaitsQuotes?: true | undefined;
  /** Absent when the commit gets no entry. */
  own?: { entry: ContextEntry; sources: EntrySources };
}

const MAX_WAIT_MS = 3000;
/** A commit that has held the folder for this long is in an editor, and is not worth waiting for. */
const LONG_HELD_MS = 15_000;

export const commitFolderPath = (repo: Repo, ...parts: string[]): string =>
  statePath(repo, "commit", ...parts);

/** False if the folder is there already. */
export function claimCommitFolder(repo: Repo, pid: number | undefined): boolean {
  try {
    mkdirSync(commitFolderPath(repo));
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  writeFileSync(commitFolderPath(repo, "owner"), `${pid ?? 0}\n`);
  return true;
}

/** Whether another git is still at work on the folder's commit. Where process ids are hidden, none counts as such. */
export function isCommitFolderBusy(repo: Repo, ownPid: number | undefined): boolean {
  const owner = readIfPresent(commitFolderPath(repo, "owner"))?.toString();
  return owner ? Number(owner) !== ownPid && isCommitting(Number(owner)) : heldFor(repo) < 1000;
}

/** Waits a moment for another commit to end. False if it does not. */
export function awaitCommitFolder(repo: Repo, ownPid: number | undefined): boolean {
  for (const start = Date.now(); isCommitFolderBusy(repo, ownPid); sleepSync(20)) {
    if (Date.now() - start > MAX_WAIT_MS || heldFor(repo) > LONG_HELD_MS)
      return !isCommitFolderBusy(repo, ownPid);
  }
  return true;
}

function heldFor(repo: Repo): number {
  return Date.now() - (statSync(commitFolderPath(repo), { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

export function writeStagedEntry(repo: Repo, staged: StagedEntry): void {
  writeFileSync(commitFolderPath(repo, "staged.json"), JSON.stringify(staged));
}

export function readStagedEntry(repo: Repo): StagedEntry | undefined {
  const fields = parseObject(String(readIfPresent(commitFolderPath(repo, "staged.json"))));
  return fields?.version === 1 ? (fields as unknown as StagedEntry) : undefined;
}

export function removeCommitFolder(repo: Repo): void {
  rmSync(commitFolderPath(repo), { recursive: true, force: true });
}

// The commit that is under way in a worktree has a folder, `whytrail/commit/`. pre-commit fills it, the shims of the
// later hooks read it, and post-commit removes it. Making it is also the lock between commits in one checkout.
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { Sources } from "@whytrail/entry-builder";
import type { Repo, TreeChange } from "@whytrail/git";
import { type ContextEntry, parseObject, statePath } from "@whytrail/history";
import { errorCode, readIfPresent, sleepSync } from "@whytrail/system";
import { isCommitting } from "./caller.ts";
import type { Chores } from "./chores.ts";
import type { Unstaged } from "./unstaged.ts";

/** What pre-commit put into the index, and what is left to do once a commit holds it. */
export interface Staged {
  version: 1;
  /** The commit that was at HEAD. */
  after: string | undefined;
  fromTree: string;
  files: TreeChange[];
  unstaged: Unstaged;
  taken: string[];
  chores: Chores;
  /** The lines that the hook prints once the commit is made. */
  warnings: string[];
  /** Absent when the commit gets no entry. */
  own?: { entry: ContextEntry; sources: Sources };
}

const PATIENCE_MS = 3000;
/** A commit that has held the folder for this long is in an editor, and is not worth waiting for. */
const LONG_HELD_MS = 15_000;

export const slotPath = (repo: Repo, ...parts: string[]): string => statePath(repo, "commit", ...parts);

/** False if the folder is there already. */
export function claimSlot(repo: Repo, pid: number | undefined): boolean {
  try {
    mkdirSync(slotPath(repo));
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
  writeFileSync(slotPath(repo, "owner"), `${pid ?? 0}\n`);
  return true;
}

/** Whether another git is still at work on the folder's commit. Where process ids are hidden, none counts as such. */
export function isSlotBusy(repo: Repo, ownPid: number | undefined): boolean {
  const owner = readIfPresent(slotPath(repo, "owner"))?.toString();
  return owner ? Number(owner) !== ownPid && isCommitting(Number(owner)) : heldFor(repo) < 1000;
}

/** Waits a moment for another commit to end. False if it does not. */
export function awaitSlot(repo: Repo, ownPid: number | undefined): boolean {
  for (const start = Date.now(); isSlotBusy(repo, ownPid); sleepSync(20)) {
    if (Date.now() - start > PATIENCE_MS || heldFor(repo) > LONG_HELD_MS) return !isSlotBusy(repo, ownPid);
  }
  return true;
}

function heldFor(repo: Repo): number {
  return Date.now() - (statSync(slotPath(repo), { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

export function writeStaged(repo: Repo, staged: Staged): void {
  writeFileSync(slotPath(repo, "staged.json"), JSON.stringify(staged));
}

export function readStaged(repo: Repo): Staged | undefined {
  const fields = parseObject(String(readIfPresent(slotPath(repo, "staged.json"))));
  return fields?.version === 1 ? (fields as unknown as Staged) : undefined;
}

export function freeSlot(repo: Repo): void {
  rmSync(slotPath(repo), { recursive: true, force: true });
}

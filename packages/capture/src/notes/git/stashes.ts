import { existsSync } from "node:fs";
import { join } from "node:path";
import { type FileChange, gitRecords, type Repo, readDiff } from "@whytrail/git";
import { CONTEXT_DIR, CURRENT_DIR } from "@whytrail/history";
import { DETACHED } from "../storage/folders.ts";
import type { NoteRecord } from "../storage/records.ts";
import { readReflog, stepsFrom } from "./reflog.ts";

const STASH = "refs/stash";

/** Starts no git process. With reftable it cannot tell, and says yes. */
export function mayHaveStashes(repo: Repo): boolean {
  return [`logs/${STASH}`, "reftable"].some((path) => existsSync(join(repo.commonDir, path)));
}

export async function allStashes(repo: Repo): Promise<string[]> {
  return (await readReflog(repo, STASH)).map(({ oid }) => oid);
}

/** The stashes that were made after the note, and are still there. A tool's own backups name no branch. */
export async function stashesSince(repo: Repo, note: NoteRecord): Promise<{ oid: string; branch: string }[]> {
  return (await stepsFrom(repo, STASH, note.writtenAt)).flatMap(({ oid, message }) => {
    const name = /^(?:WIP on|On) ([^:]+):/.exec(message)?.[1];
    return name ? { oid, branch: name === "(no branch)" ? DETACHED : name } : [];
  });
}

/** What these stashes hold, untracked files too. */
export async function stashedChanges(repo: Repo, stashes: readonly string[]): Promise<FileChange[]> {
  const options = { maxPatchBytes: 0, exclude: [`${CONTEXT_DIR}/`] };
  const files: FileChange[] = [];
  for (const commit of stashes) {
    const [parent, , untracked] = await gitRecords(repo.root, ["rev-parse", `${commit}^@`]);
    files.push(...(await readDiff(repo.root, { ...options, parent, commit })).files);
    if (untracked) files.push(...(await readDiff(repo.root, { ...options, commit: untracked })).files);
  }
  return files;
}

/** `git stash --all` takes the logs along, and `git stash pop` refuses while they are there again. */
export async function areLogsStashed(repo: Repo): Promise<boolean> {
  const input = (await allStashes(repo)).map((oid) => `${oid}^3:${CURRENT_DIR}\n`).join("");
  if (!input) return false;
  const found = await gitRecords(repo.root, ["cat-file", "--batch-check=%(objecttype)"], { input });
  return found.includes("tree");
}

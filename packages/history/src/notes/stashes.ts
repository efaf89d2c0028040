import { type FileChange, gitRecords, type Repo, readDiff } from "@whytrail/git";
import { CONTEXT_DIR, CURRENT_DIR } from "../paths.ts";
import type { KeptNote } from "./kept.ts";
import { DETACHED } from "./location.ts";
import { readReflog, stepsFrom } from "./reflog.ts";

const STASH = "refs/stash";

export async function allStashes(repo: Repo): Promise<string[]> {
  return (await readReflog(repo, STASH)).map(({ oid }) => oid);
}

/** The stashes that were made on one of these branches after the note, and are still there. */
export async function stashesSince(
  repo: Repo,
  note: KeptNote,
  branches: readonly string[],
): Promise<string[]> {
  const names = branches.map((branch) => (branch === DETACHED ? "(no branch)" : branch));
  const made = await stepsFrom(repo, STASH, note.writtenAt);
  return made.flatMap(({ oid, message }) =>
    names.includes(/^(?:WIP on|On) ([^:]+):/.exec(message)?.[1] ?? "") ? oid : [],
  );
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

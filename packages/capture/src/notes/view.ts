import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { readIfPresent, replaceFile } from "@whytrail/system";
import { formatBlock, readBlocks, withoutBlocks } from "./blocks.ts";
import { fingerprint } from "./fingerprint.ts";
import type { KeptNote } from "./kept.ts";
import { BRANCHES_DIR, branchFolder, firstLink, prepareFolder, pruneFolders } from "./location.ts";
import { appendToLog, logPath, rewriteLog } from "./log-file.ts";

// A note that is missing from its log was deleted by hand only if this file is still the one that was there with it.
const VIEW_FILE = `${BRANCHES_DIR}/.id`;

export function readView(repo: Repo): string | undefined {
  return firstLink(repo, VIEW_FILE)
    ? undefined
    : readIfPresent(join(repo.root, VIEW_FILE))?.toString().trim();
}

/** Call with the lock held. */
export function openView(repo: Repo): string {
  const view = readView(repo) ?? fingerprint(`${Date.now()} ${Math.random()}`);
  if (!existsSync(join(repo.root, VIEW_FILE))) replaceFile(join(repo.root, VIEW_FILE), `${view}\n`);
  return view;
}

/** Appends a note to its branch's log, and gives the record as it then is. Call with the lock held. */
export function showInLog(repo: Repo, note: KeptNote): KeptNote {
  const folder = branchFolder(note.branch);
  prepareFolder(repo, folder);
  const text = formatBlock(note.time || new Date(note.writtenAt).toISOString(), note.text, note.source);
  appendToLog(repo, folder, text);
  return { ...note, block: readBlocks(text)[0]?.id ?? "", view: openView(repo) };
}

/** False when the log does not hold it. Call with the lock held. */
export function removeFromLog(
  repo: Repo,
  { branch, block }: Pick<KeptNote, "branch" | "block">,
  current = branch,
): boolean {
  const folder = branchFolder(branch);
  if (firstLink(repo, folder) || !existsSync(logPath(repo, folder))) return false;
  let isFound = false;
  rewriteLog(repo, folder, (blocks) => {
    const { kept, removed } = withoutBlocks(blocks, [block]);
    isFound = removed.size > 0;
    return isFound ? kept : blocks;
  });
  pruneFolders(repo, branchFolder(current));
  return isFound;
}

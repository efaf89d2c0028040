import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { readIfPresent, replaceFile } from "@whytrail/system";
import { fingerprint } from "../fingerprint.ts";
import { formatBlock, readBlocks, withoutBlocks } from "../text/blocks.ts";
import { BRANCHES_DIR, branchFolder, firstLink, prepareFolder, pruneFolders } from "./folders.ts";
import { appendToLog, rewriteLog, sessionLogPath } from "./log-file.ts";
import type { NoteRecord } from "./records.ts";

// The random id in this file tells why a note is missing from its log. If the id is the one in the note's record, the
// note was deleted by hand. If git cleaned the log away, this file went with it, and the note is written again.
const VIEW_FILE = `${BRANCHES_DIR}/.id`;

export function readViewId(repo: Repo): string | undefined {
  return firstLink(repo, VIEW_FILE)
    ? undefined
    : readIfPresent(join(repo.root, VIEW_FILE))?.toString().trim();
}

/** Call with the lock held. */
export function ensureViewId(repo: Repo): string {
  const view = readViewId(repo) ?? fingerprint(`${Date.now()} ${Math.random()}`);
  if (!existsSync(join(repo.root, VIEW_FILE))) replaceFile(join(repo.root, VIEW_FILE), `${view}\n`);
  return view;
}

/** Appends a note to its branch's log, and gives the record as it then is. Call with the lock held. */
export function showInLog(repo: Repo, note: NoteRecord): NoteRecord {
  const folder = branchFolder(note.branch);
  prepareFolder(repo, folder);
  const text = formatBlock(note.time || new Date(note.writtenAt).toISOString(), note.text, note.source);
  appendToLog(repo, folder, text);
  return { ...note, block: readBlocks(text)[0]?.id ?? "", view: ensureViewId(repo) };
}

/** False when the log does not hold it. Call with the lock held. */
export function removeFromLog(
  repo: Repo,
  { branch, block }: Pick<NoteRecord, "branch" | "block">,
  current = branch,
): boolean {
  const folder = branchFolder(branch);
  if (firstLink(repo, folder) || !existsSync(sessionLogPath(repo, folder))) return false;
  let isFound = false;
  rewriteLog(repo, folder, (blocks) => {
    const { kept, removed } = withoutBlocks(blocks, [block]);
    isFound = removed.size > 0;
    return isFound ? kept : blocks;
  });
  pruneFolders(repo, branchFolder(current));
  return isFound;
}

import { appendFileSync, closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repo } from "@whytrail/git";
import {
  decodeText,
  detectEncoding,
  NotText,
  readIfPresent,
  removeIfPresent,
  replaceFile,
  tryDecodeText,
} from "@whytrail/system";
import { formatLog, type NoteBlock, readBlocks } from "../text/blocks.ts";
import { firstLink, foldersWithLogs, LOG_NAME, PREVIEW_NAME } from "./folders.ts";

export function sessionLogPath(repo: Repo, folder: string): string {
  return join(repo.root, folder, LOG_NAME);
}

const logName = (folder: string): string => `${folder}/${LOG_NAME}`;

/** Throws `NotText`, as do the functions that change a log, before they change it. */
export function readLog(repo: Repo, folder: string): NoteBlock[] {
  return readBlocks(
    decodeText(readIfPresent(sessionLogPath(repo, folder)) ?? Buffer.alloc(0), logName(folder)),
  );
}

/** True also when there is no log, or a link, which is never followed. */
export function isLogText(repo: Repo, folder: string): boolean {
  if (firstLink(repo, logName(folder))) return true;
  return tryDecodeText(readIfPresent(sessionLogPath(repo, folder)) ?? Buffer.alloc(0)) !== undefined;
}

/** A message for each log that is not text. Such a log is left as it is, and its notes wait. */
export function logProblems(repo: Repo): string[] {
  return [...foldersWithLogs(repo)]
    .filter((folder) => !isLogText(repo, folder))
    .map((folder) => `${new NotText(logName(folder)).message} Its notes wait until then.`);
}

/** Call with the lock held. */
export function appendToLog(repo: Repo, folder: string, text: string): void {
  const path = sessionLogPath(repo, folder);
  mkdirSync(dirname(path), { recursive: true });
  const bytes = readIfPresent(path) ?? Buffer.alloc(0);
  const before = decodeText(bytes, logName(folder));
  const added = before === "" || before.endsWith("\n") ? text : `\n\n${text}`;
  // UTF-8 after UTF-16 would be readable to no editor.
  if (detectEncoding(bytes) !== "utf-8") replaceFile(path, before + added);
  else appendFileSync(path, added);
}

/** Replaces a log's notes in one step, and removes a log that is left with none. Call with the lock held. */
export function rewriteLog(repo: Repo, folder: string, change: (blocks: NoteBlock[]) => NoteBlock[]): void {
  const path = sessionLogPath(repo, folder);
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, "a+");
  // Windows cannot replace a file that is open.
  const staysOpen = process.platform !== "win32";
  try {
    const bytes = readAndMaybeClose(file, staysOpen);
    const text = decodeText(bytes, logName(folder));
    const blocks = readBlocks(text);
    const kept = change(blocks);
    if (kept === blocks) return;
    if (kept.length > 0) replaceFile(path, formatLog(kept, new Date().toISOString()));
    else removeIfPresent(path);
    // `>>` takes no lock. What it added meanwhile is at the end of the old file.
    const late = staysOpen ? readFileSync(file) : Buffer.alloc(0);
    if (late.length > 0) {
      const added = tryDecodeText(Buffer.concat([bytes, late]))?.slice(text.length);
      if (added === undefined) appendFileSync(path, late);
      else if (added.trim()) appendToLog(repo, folder, added);
    }
  } finally {
    if (staysOpen) closeSync(file);
  }
  removeIfPresent(join(repo.root, folder, PREVIEW_NAME));
}

function readAndMaybeClose(file: number, staysOpen: boolean): Buffer {
  try {
    return readFileSync(file);
  } finally {
    if (!staysOpen) closeSync(file);
  }
}

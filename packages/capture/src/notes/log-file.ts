import { appendFileSync, closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repo } from "@whytrail/git";
import { decodeLog, readIfPresent, removeIfPresent, replaceFile } from "@whytrail/system";
import { type Block, formatLog, readBlocks } from "./blocks.ts";
import { LOG_NAME, PREVIEW_NAME } from "./location.ts";

export function logPath(repo: Repo, folder: string): string {
  return join(repo.root, folder, LOG_NAME);
}

export function readLog(repo: Repo, folder: string): Block[] {
  return readBlocks(decodeLog(readIfPresent(logPath(repo, folder)) ?? Buffer.alloc(0)));
}

/** Call with the lock held. */
export function appendToLog(repo: Repo, folder: string, text: string): void {
  const path = logPath(repo, folder);
  mkdirSync(dirname(path), { recursive: true });
  const bytes = readIfPresent(path) ?? Buffer.alloc(0);
  const before = decodeLog(bytes);
  const added = before === "" || before.endsWith("\n") ? text : `\n\n${text}`;
  // UTF-8 after UTF-16 would be readable to no editor.
  if (bytes.includes(0)) replaceFile(path, before + added);
  else appendFileSync(path, added);
}

/** Replaces a log's notes in one step, and removes a log that is left with none. Call with the lock held. */
export function rewriteLog(repo: Repo, folder: string, change: (blocks: Block[]) => Block[]): void {
  const path = logPath(repo, folder);
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, "a+");
  // Windows cannot replace a file that is open.
  const staysOpen = process.platform !== "win32";
  try {
    const blocks = readBlocks(decodeLog(readAndMaybeClose(file, staysOpen)));
    const kept = change(blocks);
    if (kept === blocks) return;
    if (kept.length > 0) replaceFile(path, formatLog(kept, new Date().toISOString()));
    else removeIfPresent(path);
    // `>>` takes no lock. What it added meanwhile is at the end of the old file.
    const late = staysOpen ? decodeLog(readFileSync(file)) : "";
    if (late.trim()) appendToLog(repo, folder, late);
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

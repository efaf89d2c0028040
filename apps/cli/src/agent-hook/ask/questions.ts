import { createHash } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { FileChange, Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { listIfPresent, readIfPresent, replaceFile } from "@whytrail/system";

const FOLDER = "asked.v1";
const KEPT_MS = 7 * 24 * 60 * 60_000;
const ANSWER_MS = 10 * 60_000;

const hashed = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);
const markPath = (repo: Repo, conversation = ""): string => statePath(repo, FOLDER, hashed(conversation));

/** The commit that a conversation tries to make. */
export interface Attempt {
  conversation: string | undefined;
  head: string | undefined;
  files: readonly FileChange[];
}

/** Each stands for a file as HEAD has it, so it holds through further edits, and ends when the file is committed. */
const fileMarks = ({ files }: Attempt): string[] =>
  files.map(({ path, oldOid }) => hashed(`${oldOid} ${path}`));

/** Throws when the mark cannot be saved. The second try would then be refused too, so the caller must not ask. */
export function markAsked(repo: Repo, attempt: Attempt): void {
  const path = markPath(repo, attempt.conversation);
  for (const old of listIfPresent(dirname(path)).map((name) => join(dirname(path), name))) {
    if (age(old) > KEPT_MS) rmSync(old, { force: true });
  }
  replaceFile(path, [attempt.head ?? "", ...fileMarks(attempt)].join("\n"));
}

/**
 * Whether the conversation was asked about this commit: HEAD has not moved since, or only by commits of other files.
 * The mark then follows this try, so that files which it leaves out count as the next commit.
 */
export function takeSecondTry(repo: Repo, attempt: Attempt): boolean {
  const [head, ...marks] = readIfPresent(markPath(repo, attempt.conversation))?.toString().split("\n") ?? [];
  const asked = new Set(marks);
  if (!fileMarks(attempt).some((mark) => asked.has(mark))) return head === (attempt.head ?? "");
  markAsked(repo, attempt);
  return true;
}

/** Whether the conversation has tried to commit in the last minutes, and so is still going on. */
export function wasJustAsked(repo: Repo, conversation: string): boolean {
  return age(markPath(repo, conversation)) < ANSWER_MS;
}

function age(path: string): number {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

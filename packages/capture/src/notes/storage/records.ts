import { join, relative } from "node:path";
import type { Repo } from "@whytrail/git";
import { CURRENT_DIR, isTextList, type JsonObject, RecordFolder, stopWatching } from "@whytrail/history";
import { errorCode } from "@whytrail/system";
import type { ConversationIds } from "../conversation.ts";
import type { EditHashes } from "../match/edit-hashes.ts";
import type { NoteSource } from "../types.ts";
import { firstLink } from "./folders.ts";

/** A file that had uncommitted changes when a note was written. */
export interface NotedFile {
  /** Redacted. */
  path: string;
  /** Its blob at HEAD. */
  oldOid?: string;
  /**
   * `own`: the note's work. `other`: another note's, or not among the files that it names. `idle`: a scratch file, or
   * an old change that nobody is working on.
   */
  role: "own" | "other" | "idle";
  trace: EditHashes;
}

/**
 * A waiting note as stored in the git directory, which `git clean` does not touch. session.log is the copy that people
 * edit.
 */
export interface NoteRecord {
  /** The note's id. */
  name: string;
  branch: string;
  /** The work tree's git directory, from the common one. Empty for the main work tree. */
  worktree: string;
  time: string;
  /** Redacted. */
  text: string;
  source?: NoteSource | undefined;
  /** Its id in session.log. */
  block: string;
  /** The view id (see log-view.ts) at the time that it was last seen in its log. */
  view?: string | undefined;
  /** By the file system's clock, in milliseconds. */
  writtenAt: number;
  /** When it was moved to the log of a new or renamed branch. */
  followedAt?: number;
  /** How many steps HEAD's reflog already had in that second. Unknown for a note written by hand. */
  stepsBefore?: number | undefined;
  during?: "conflict" | "bisect" | undefined;
  conversation?: ConversationIds | undefined;
  /** Absent until a command has looked at the work tree for it. */
  files?: NotedFile[] | undefined;
  /** Digests of the documents that it rests on, by path. No commit takes it while one of them differs. */
  grounds?: Record<string, string> | undefined;
  /** The key under which its files are watched. */
  watch?: string | undefined;
  /** Its work tree was removed, and it came to the one that has its branch. */
  hasMoved?: boolean;
  /** It was taken while its log was out of reach. The record stays, without text, until it has left that log too. */
  isTaken?: boolean;
}

const isFile = (file: Partial<NotedFile> | null): boolean =>
  typeof file?.path === "string" &&
  [file.trace?.added, file.trace?.removed, file.trace?.words].every(isTextList);

const isNoteRecord = (fields: JsonObject): boolean =>
  isTextList([fields.branch, fields.time, fields.text, fields.block]) &&
  typeof fields.worktree === "string" &&
  /^(worktrees\/[^/\\]+)?$/.test(fields.worktree) &&
  /^[\w~-]*$/.test(String(fields.watch ?? "")) &&
  [undefined, "run", "model"].some((source) => source === fields.source) &&
  typeof fields.writtenAt === "number" &&
  (fields.files === undefined || (Array.isArray(fields.files) && fields.files.every(isFile)));

const folder = new RecordFolder<NoteRecord>("notes", isNoteRecord);

const storedIn = (repo: Repo, gitDir: string): Repo => ({ ...repo, gitDir, commonDir: gitDir });
const inGitDir = (repo: Repo): Repo => storedIn(repo, repo.commonDir);
/** A sandbox may let nothing write to `.git`. Records then lie in the work tree until something can move them. */
const workTreeFallback = (repo: Repo): Repo[] =>
  firstLink(repo, `${CURRENT_DIR}/whytrail/notes`) ? [] : [storedIn(repo, join(repo.root, CURRENT_DIR))];

export const worktreeKey = (repo: Repo): string =>
  relative(repo.commonDir, repo.gitDir).replaceAll("\\", "/");

/** For reading the reflog and the local state of the work tree in which a note was written. */
export const noteWorktree = (repo: Repo, note: NoteRecord): Repo => ({
  ...repo,
  gitDir: join(repo.commonDir, note.worktree),
});

/** A redacted path names no real file, so it cannot be watched. */
export const isRedacted = ({ path }: NotedFile): boolean => path.includes("[REDACTED]");

export const ownFiles = (note: NoteRecord): NotedFile[] =>
  note.files?.filter(({ role }) => role === "own") ?? [];

/** The notes of all work trees, oldest first. `unmoved` are those that are not yet in the git directory. */
export function readNoteRecords(repo: Repo): {
  notes: NoteRecord[];
  unmoved: NoteRecord[];
  unreadable: string[];
} {
  const { records, unreadable } = folder.read(inGitDir(repo));
  const unmoved = workTreeFallback(repo).flatMap((place) => folder.read(place).records);
  const byName = new Map([...records, ...unmoved].map((note) => [note.name, note]));
  return { notes: [...byName.values()].sort((a, b) => a.writtenAt - b.writtenAt), unmoved, unreadable };
}

export function saveNoteRecord(repo: Repo, note: NoteRecord): void {
  const isSaved = unlessReadOnly(() => folder.save(inGitDir(repo), note));
  for (const place of workTreeFallback(repo)) {
    if (isSaved) folder.remove(place, note.name);
    else folder.save(place, note);
  }
}

export function removeNoteRecord(repo: Repo, note: NoteRecord): void {
  for (const place of workTreeFallback(repo)) folder.remove(place, note.name);
  unlessReadOnly(() => {
    folder.remove(inGitDir(repo), note.name);
    if (note.watch) stopWatching(noteWorktree(repo, note), note.watch);
  });
}

/** False when the write was refused. */
export function unlessReadOnly(write: () => void): boolean {
  try {
    write();
    return true;
  } catch (error) {
    // Node's recursive mkdir says ENOENT on a read-only mount.
    if (["EROFS", "EACCES", "EPERM", "ENOENT"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

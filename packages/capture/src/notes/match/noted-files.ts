import { join, posix } from "node:path";
import { ObjectReader, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, watchFiles } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { isSameConversation } from "../conversation.ts";
import { isScratch, readWorkFile, type UncommittedFile, uncommittedFiles } from "../git/changed-files.ts";
import { modifiedAt } from "../git/reflog.ts";
import { isRedacted, type NotedFile, type NoteRecord, ownFiles, unlessReadOnly } from "../storage/records.ts";
import type { Note } from "../types.ts";
import { contentHash, hashEdit, MAX_HASHED_BYTES } from "./edit-hashes.ts";
import { isNamed } from "./select.ts";

const MAX_FILES = 2000;
/** Beyond this many, or this much text, files are known by their paths alone. */
const MAX_HASHED_FILES = 100;
const MAX_BYTES = 8 * 1024 * 1024;
/** A tracked file that a commit left out counts as work in progress for this long. */
export const FRESH_MS = 15 * 60 * 1000;

type Subject = Pick<Note, "text" | "files" | "source"> & Pick<NoteRecord, "conversation">;

/** A note is saved even when git cannot say what has changed. */
export function changesToNote(repo: Repo): Promise<UncommittedFile[]> {
  return uncommittedFiles(repo).catch(() => []);
}

/** Hashes the edits in the changed files, and marks those that the note is about. */
export async function readNotedFiles(
  repo: Repo,
  redactor: Redactor,
  note: Subject,
  earlier: readonly NoteRecord[],
  all: readonly UncommittedFile[],
): Promise<NotedFile[]> {
  // Neither needs files: a run's note is about its task, and a model's note is for the commit that follows at once.
  if (note.source && note.files.length === 0) return [];
  const lastCommit = modifiedAt(join(repo.gitDir, "COMMIT_EDITMSG")) ?? 0;
  const isIdle = (file: UncommittedFile): boolean => {
    const { state, modifiedAt: at = Number.POSITIVE_INFINITY } = file;
    const isOld = state === "untracked" || (state === "unstaged" && Date.now() - at > FRESH_MS);
    return isScratch(file) || (at < lastCommit && isOld);
  };
  const rank = (file: UncommittedFile): number =>
    isNamed(note.files, file.path) ? 0 : isIdle(file) ? 3 : file.state === "untracked" ? 2 : 1;
  const changed = all
    .toSorted((a, b) => rank(a) - rank(b) || (b.modifiedAt ?? 0) - (a.modifiedAt ?? 0))
    .slice(0, MAX_FILES);
  const claims = earlier.flatMap(ownFiles);
  const objects = new ObjectReader(repo.root);
  const files: NotedFile[] = [];
  let bytes = 0;
  try {
    for (const [at, file] of changed.entries()) {
      const { oldOid } = file;
      const path = redactor.text(file.path);
      const isTraced = at < MAX_HASHED_FILES && bytes < MAX_BYTES;
      const after = isTraced ? readWorkFile(repo, file.path) : undefined;
      const isRead = oldOid && after && after.length < MAX_HASHED_BYTES;
      const before = isRead ? (await objects.read(oldOid))?.content : undefined;
      bytes += after?.length ?? 0;
      const traces = claims.flatMap((claim) =>
        claim.path === path && claim.oldOid === oldOid ? claim.trace : [],
      );
      const whole = isTraced || file.modifiedAt === undefined ? contentHash(after) : `at ${file.modifiedAt}`;
      const same = traces.findLast((trace) => trace.whole === whole);
      const trace = same ?? { ...hashEdit(before, after, traces), whole };
      const role = same ? "other" : isIdle(file) || isWrittenByInit(path, before, after) ? "idle" : "own";
      files.push({ path, ...(oldOid && { oldOid }), role, trace });
    }
  } finally {
    objects.close();
  }
  const own = new Set(chooseOwn(files, note, earlier.at(-1)));
  return files.map((file) => ({
    ...file,
    role: own.has(file) ? "own" : file.role === "idle" ? "idle" : "other",
  }));
}

/** What `whytrail init` wrote, and nobody has committed yet. */
function isWrittenByInit(path: string, before: Buffer | undefined, after: Buffer | undefined): boolean {
  const namesUs = (content: Buffer | undefined): boolean =>
    /whytrail|\.context\b/.test(String(content ?? ""));
  if (path.startsWith(`${CONTEXT_DIR}/`)) return !before;
  return /^\.|^[^/]+$/.test(path) && namesUs(after) && !namesUs(before);
}

/** The files that the note names; or else what changed since the notes before it; or else the last note's work. */
function chooseOwn(files: NotedFile[], note: Subject, previous: NoteRecord | undefined): NotedFile[] {
  if (note.files.length > 0) return files.filter(({ path }) => isNamed(note.files, path));
  const words = new Set(note.text.split(/[^\w@.-]+/).flatMap((word) => /^.+\.\w+/.exec(word)?.[0] ?? []));
  const mentioned = files.filter(({ path, role }) => role !== "idle" && words.has(posix.basename(path)));
  if (mentioned.length > 0) return mentioned;
  const fresh = files.filter(({ role }) => role === "own");
  if (fresh.length > 0 || !previous || isSameConversation(previous.conversation, note.conversation) === false)
    return fresh;
  const paths = new Set(ownFiles(previous).map(({ path }) => path));
  return files.filter(({ path, role }) => role === "other" && paths.has(path));
}

/**
 * Gives a note its files, and has the post-index-change hook watch them. Without that hook, or if `.git` is read-only
 * now, a `git restore` goes unseen, and the next commit of that file takes the note.
 */
export function withWatchedFiles(repo: Repo, note: NoteRecord, files: NotedFile[]): NoteRecord {
  const noted = { ...note, files, watch: note.watch ?? note.name };
  const own = ownFiles(noted).filter((file) => !isRedacted(file));
  unlessReadOnly(() => watchFiles(repo, noted.watch, own.slice(0, MAX_HASHED_FILES)));
  return noted;
}

/** What git was in the middle of at that time, and still is. */
export function operationAt(repo: Repo, time: number): NoteRecord["during"] {
  const hadBegun = (file: string): boolean => (modifiedAt(join(repo.gitDir, file)) ?? Number.NaN) <= time;
  if (hadBegun("MERGE_MSG")) return "conflict";
  return hadBegun("BISECT_START") ? "bisect" : undefined;
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { CURRENT_DIR } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { UncommittedFile } from "../git/changed-files.ts";
import { areLogsStashed } from "../git/stashes.ts";
import { changesToNote, readNotedFiles, withWatchedFiles } from "../match/noted-files.ts";
import { readNote } from "../text/parse.ts";
import type { Note } from "../types.ts";
import { BRANCHES_DIR, branchFolder, firstLink, prepareFolder } from "./folders.ts";
import { withNotesLock } from "./lock.ts";
import { isLogText } from "./log-file.ts";
import { readViewId, showInLog } from "./log-view.ts";
import { type NoteRecord, readNoteRecords, saveNoteRecord, unlessReadOnly, worktreeKey } from "./records.ts";
import { syncNotes } from "./sync.ts";

export function recordToNote(repo: Repo, redactor: Redactor, kept: NoteRecord, branch = kept.branch): Note {
  const { name: id, time, text, source } = kept;
  return readNote({ id, time, text, ...(source && { source }) }, branch, redactor, repo.root);
}

/**
 * Every waiting note. Notes written by hand get their changed files, and notes that git cleaned away are written to
 * their logs again.
 */
export async function loadNotes(repo: Repo, redactor: Redactor, branch: string): Promise<NoteRecord[]> {
  const notes = await addFilesToHandWritten(repo, redactor, syncNotes(repo, redactor, branch), () =>
    changesToNote(repo),
  );
  const worktree = worktreeKey(repo);
  const isHidden = (note: NoteRecord): boolean =>
    (note.worktree === worktree
      ? !note.view || note.view !== readViewId(repo)
      : note.branch === branch && !existsSync(join(repo.commonDir, note.worktree))) &&
    isLogText(repo, branchFolder(note.branch));
  if (!notes.some(isHidden) || firstLink(repo, BRANCHES_DIR) || (await mustNotWriteLogs(repo))) return notes;
  unlessReadOnly(() => prepareFolder(repo, BRANCHES_DIR));
  const shown = (note: NoteRecord): NoteRecord =>
    showInLog(
      repo,
      note.worktree === worktree ? note : { ...note, worktree, stepsBefore: undefined, hasMoved: true },
    );
  return notes.map((note) =>
    isHidden(note)
      ? updateNoteRecord(repo, note, (stored) => (isHidden(stored) ? shown(stored) : stored))
      : note,
  );
}

/** Gives each note that was written by hand the uncommitted changes that are older than it. */
export async function addFilesToHandWritten(
  repo: Repo,
  redactor: Redactor,
  notes: readonly NoteRecord[],
  readChanged: () => Promise<UncommittedFile[]>,
): Promise<NoteRecord[]> {
  const isLocal = (note: NoteRecord): boolean => note.worktree === worktreeKey(repo);
  const found: NoteRecord[] = [];
  let changed: UncommittedFile[] | undefined;
  for (const note of notes) {
    if (!isLocal(note) || note.files) {
      found.push(note);
      continue;
    }
    changed ??= await readChanged();
    const older = changed.filter((file) => (file.modifiedAt ?? 0) <= note.writtenAt);
    const files = await readNotedFiles(
      repo,
      redactor,
      recordToNote(repo, redactor, note),
      found.filter(isLocal),
      older,
    );
    found.push(
      updateNoteRecord(repo, note, (stored) =>
        stored.files ? stored : withWatchedFiles(repo, stored, files),
      ),
    );
  }
  return found;
}

/** Whether the logs must not be written again yet, since they are in a stash. */
export async function mustNotWriteLogs(repo: Repo): Promise<boolean> {
  return !existsSync(join(repo.root, CURRENT_DIR)) && (await areLogsStashed(repo));
}

/** Changes a stored record under the lock. Returns `note` unchanged if a commit has taken it meanwhile. */
export function updateNoteRecord(
  repo: Repo,
  note: NoteRecord,
  change: (stored: NoteRecord) => NoteRecord,
): NoteRecord {
  let result = note;
  unlessReadOnly(() =>
    withNotesLock(repo, () => {
      // A commit may have taken it meanwhile.
      const stored = readNoteRecords(repo).notes.find(({ name, isTaken }) => name === note.name && !isTaken);
      if (!stored) return;
      result = change(stored);
      saveNoteRecord(repo, result);
    }),
  );
  return result;
}

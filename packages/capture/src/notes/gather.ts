import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { CURRENT_DIR } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { ChangedFile } from "./changed-files.ts";
import { type KeptNote, readKept, saveKept, unlessReadOnly, worktreeOf } from "./kept.ts";
import { BRANCHES_DIR, branchFolder, firstLink, prepareFolder } from "./location.ts";
import { withNotesLock } from "./lock.ts";
import { isLogText } from "./log-file.ts";
import { readNote } from "./meaning.ts";
import { areLogsStashed } from "./stashes.ts";
import { syncNotes } from "./sync.ts";
import type { Note } from "./types.ts";
import { readView, showInLog } from "./view.ts";
import { changesToNote, readWork, withWork } from "./work.ts";

export function noteOf(repo: Repo, redactor: Redactor, kept: KeptNote, branch = kept.branch): Note {
  const { name: id, time, text, source } = kept;
  return readNote({ id, time, text, ...(source && { source }) }, branch, redactor, repo.root);
}

/** Every waiting note. Those written by hand get their work, and those that git cleaned away return to their logs. */
export async function gatherNotes(repo: Repo, redactor: Redactor, branch: string): Promise<KeptNote[]> {
  const notes = await findWork(repo, redactor, syncNotes(repo, redactor, branch), () => changesToNote(repo));
  const worktree = worktreeOf(repo);
  const isHidden = (note: KeptNote): boolean =>
    (note.worktree === worktree
      ? !note.view || note.view !== readView(repo)
      : note.branch === branch && !existsSync(join(repo.commonDir, note.worktree))) &&
    isLogText(repo, branchFolder(note.branch));
  if (!notes.some(isHidden) || firstLink(repo, BRANCHES_DIR) || (await mustStayAway(repo))) return notes;
  unlessReadOnly(() => prepareFolder(repo, BRANCHES_DIR));
  const shown = (note: KeptNote): KeptNote =>
    showInLog(
      repo,
      note.worktree === worktree ? note : { ...note, worktree, stepsBefore: undefined, hasMoved: true },
    );
  return notes.map((note) =>
    isHidden(note) ? updated(repo, note, (stored) => (isHidden(stored) ? shown(stored) : stored)) : note,
  );
}

/** Gives the notes that were written by hand the changes that are older than they are. */
export async function findWork(
  repo: Repo,
  redactor: Redactor,
  notes: readonly KeptNote[],
  readChanged: () => Promise<ChangedFile[]>,
): Promise<KeptNote[]> {
  const isLocal = (note: KeptNote): boolean => note.worktree === worktreeOf(repo);
  const found: KeptNote[] = [];
  let changed: ChangedFile[] | undefined;
  for (const note of notes) {
    if (!isLocal(note) || note.files) {
      found.push(note);
      continue;
    }
    changed ??= await readChanged();
    const older = changed.filter((file) => (file.modifiedAt ?? 0) <= note.writtenAt);
    const files = await readWork(repo, redactor, noteOf(repo, redactor, note), found.filter(isLocal), older);
    found.push(updated(repo, note, (stored) => (stored.files ? stored : withWork(repo, stored, files))));
  }
  return found;
}

/** Whether the logs must not be written again yet, since they are in a stash. */
export async function mustStayAway(repo: Repo): Promise<boolean> {
  return !existsSync(join(repo.root, CURRENT_DIR)) && (await areLogsStashed(repo));
}

export function updated(repo: Repo, note: KeptNote, change: (stored: KeptNote) => KeptNote): KeptNote {
  let result = note;
  unlessReadOnly(() =>
    withNotesLock(repo, () => {
      // A commit may have taken it meanwhile.
      const stored = readKept(repo).notes.find(({ name, isTaken }) => name === note.name && !isTaken);
      if (!stored) return;
      result = change(stored);
      saveKept(repo, result);
    }),
  );
  return result;
}

import { existsSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { projectRedactor, salvagedDenyList } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { removeStandIns } from "../seal/pending/standalone.ts";
import { notesOfBranch } from "./git/branch-history.ts";
import { readWorkFile } from "./git/changed-files.ts";
import { mayHaveStashes } from "./git/stashes.ts";
import { contentHash } from "./match/edit-hashes.ts";
import { hasNotes } from "./status.ts";
import { keepCopy } from "./storage/consumed.ts";
import { notesBranch } from "./storage/folders.ts";
import { loadNotes, recordToNote } from "./storage/load.ts";
import { withNotesLock } from "./storage/lock.ts";
import { logProblems } from "./storage/log-file.ts";
import { readViewId, removeFromLog } from "./storage/log-view.ts";
import {
  type NoteRecord,
  noteWorktree,
  ownFiles,
  readNoteRecords,
  removeNoteRecord,
  saveNoteRecord,
  worktreeKey,
} from "./storage/records.ts";
import { peekNotes, syncNotes } from "./storage/sync.ts";
import type { Note } from "./types.ts";
import { removeUndone } from "./undone.ts";

/** The current branch's notes, and those whose uncommitted work came along to it. Oldest first. */
export async function listNotes(repo: Repo): Promise<Note[]> {
  if (!hasNotes(repo)) return [];
  const [branch, redactor] = [await notesBranch(repo), projectRedactor(repo)];
  const notes = await loadNotes(repo, redactor, branch);
  const own = await notesOfBranch(repo, branch, notes);
  const cameAlong = (note: NoteRecord): boolean =>
    note.worktree === worktreeKey(repo) &&
    ownFiles(note).some(
      ({ path, trace }) => trace.whole && trace.whole === contentHash(readWorkFile(repo, path)),
    );
  return notes
    .filter((note) => own.has(note) || cameAlong(note))
    .map((note) => recordToNote(repo, redactor, note, branch));
}

/** Discards a waiting or stranded note. False when there is no such note. */
export async function removeNote(repo: Repo, id: string): Promise<boolean> {
  if (removeUndone(repo, id)) return true;
  if (!hasNotes(repo)) return false;
  syncNotes(repo, projectRedactor(repo), await notesBranch(repo));
  removeStandIns(repo, [{ id }]);
  return removeNotes(repo, [{ id }], () => {});
}

/** Removes exactly these notes, once an entry holds them, and keeps a local copy. Safe to repeat. */
export async function consumeNotes(repo: Repo, notes: readonly Note[]): Promise<void> {
  if (notes.length === 0) return;
  removeStandIns(repo, notes);
  removeNotes(repo, notes, (note, work) => keepCopy(repo, note, work));
}

/** The waiting notes of every branch and work tree. A log that cannot be read is never "none". Changes nothing. */
export async function countAllNotes(repo: Repo): Promise<number> {
  if (!hasNotes(repo)) return 0;
  const redactor = createRedactor({ deny: salvagedDenyList(repo) });
  return peekNotes(repo, redactor, await notesBranch(repo)).length || logProblems(repo).length;
}

function removeNotes<T extends { id: string; branch?: string }>(
  repo: Repo,
  notes: readonly T[],
  before: (note: T, work: string[]) => void,
): boolean {
  return withNotesLock(repo, () => {
    const all = readNoteRecords(repo).notes;
    const removed = notes.filter((note) => {
      const kept = all.find(({ name, isTaken }) => name === note.id && !isTaken);
      // Without a record: text was appended to the note since, which gave it another id.
      if (!kept) {
        const isFound =
          note.branch !== undefined && removeFromLog(repo, { branch: note.branch, block: note.id });
        if (isFound) before(note, []);
        return isFound;
      }
      before(
        note,
        ownFiles(kept).map(({ path }) => path),
      );
      discard(repo, kept, note.branch);
      return true;
    });
    return removed.length > 0;
  });
}

function discard(repo: Repo, note: NoteRecord, currentBranch: string | undefined): void {
  const { name, branch, worktree, block, view } = note;
  const isLocal = worktree === worktreeKey(repo);
  const isOut = isLocal && (removeFromLog(repo, note, currentBranch) || view === readViewId(repo));
  removeNoteRecord(repo, note);
  // Its log may come back from a stash, or lie in another work tree.
  const mayReturn = isLocal ? mayHaveStashes(repo) : existsSync(noteWorktree(repo, note).gitDir);
  if (isOut || !view || !mayReturn) return;
  saveNoteRecord(repo, {
    name,
    branch,
    worktree,
    block,
    view,
    time: "",
    text: "",
    writtenAt: Date.now(),
    isTaken: true,
  });
}

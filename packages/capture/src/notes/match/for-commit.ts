import { type Repo, recentReflogSteps } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { notesOfBranch, stepsSince } from "../git/branch-history.ts";
import { statWorkFile, type UncommittedFile, uncommittedFiles } from "../git/changed-files.ts";
import { hasNotes } from "../status.ts";
import { branchFolder, notesBranch } from "../storage/folders.ts";
import { addFilesToHandWritten, recordToNote } from "../storage/load.ts";
import { isLogText } from "../storage/log-file.ts";
import { type NoteRecord, ownFiles, worktreeKey } from "../storage/records.ts";
import { syncNotes } from "../storage/sync.ts";
import type { Note } from "../types.ts";
import { belongsToCommit } from "./belongs.ts";
import { ChangeSet } from "./change-set.ts";
import { areDocumentsUnchanged } from "./document-digests.ts";
import type { CommitScope } from "./pairing.ts";
import { withinBudget } from "./select.ts";

/**
 * File times move in ticks of a millisecond or more, so a note from just before a rebase can have the time of its start,
 * plus the tiny steps that keep notes in order. Such a note is not the rebase's.
 */
const SAME_TICK_MS = 0.5;

export interface CommitNotes {
  notes: Note[];
  /** How many more belong to the commit, but do not fit in its entry. */
  overBudget: number;
  /** How many of this branch's notes were skipped because they are about other work. */
  passed: number;
}

/** The notes that a commit takes, before or after git makes it. They wait until `consumeNotes`. */
export async function notesForCommit(
  repo: Repo,
  redactor: Redactor,
  scope: CommitScope,
): Promise<CommitNotes> {
  if (!hasNotes(repo)) return { notes: [], overBudget: 0, passed: 0 };
  const branch = await notesBranch(repo);
  // A note cannot be taken out of a log that cannot be read.
  const free = syncNotes(repo, redactor, branch).filter(
    (note) => note.worktree !== worktreeKey(repo) || isLogText(repo, branchFolder(note.branch)),
  );
  const all = await withHandWritten(repo, redactor, scope, free);
  // A run commits only its own work, so the user's notes wait for the user's commit.
  const only = process.env.WHYTRAIL_ONLY_NOTES?.split(",");
  if (only && scope.writtenBefore === undefined) {
    const named = all
      .filter(({ name }) => only.includes(name))
      .map((kept) => recordToNote(repo, redactor, kept, branch));
    return { ...withinBudget(named, scope.budgetBytes), passed: 0 };
  }
  const { writtenAfter = 0, writtenBefore = Number.POSITIVE_INFINITY } = scope;
  const timely = all.filter(
    ({ name, writtenAt }) =>
      writtenAfter + SAME_TICK_MS <= writtenAt && writtenAt <= writtenBefore && !only?.includes(name),
  );
  const ofBranch = await notesOfBranch(repo, branch, timely);
  const changes = new ChangeSet(repo, redactor, scope.reader, scope.changes);
  const waiting = all.filter(({ worktree }) => worktree === worktreeKey(repo));
  const due: Note[] = [];
  let passed = 0;
  for (const kept of timely) {
    if (!areDocumentsUnchanged(repo, kept) || (await cameAfter(repo, kept, scope))) continue;
    const [note, isOfBranch] = [recordToNote(repo, redactor, kept, branch), ofBranch.has(kept)];
    if (await belongsToCommit({ repo, scope, changes, branch, kept, note, isOfBranch, waiting }))
      due.push(note);
    else if (isOfBranch) passed++;
  }
  return { ...withinBudget(due, scope.budgetBytes), passed };
}

/** A commit's time has no fractions, so within its second only the reflog tells which came first. */
async function cameAfter(
  repo: Repo,
  note: NoteRecord,
  { made, writtenBefore = 0 }: CommitScope,
): Promise<boolean> {
  if (!made || note.stepsBefore === undefined || note.writtenAt < writtenBefore - 1000) return false;
  // A library's commit may have no reflog step. The note's edits then decide, and not the order.
  if (ownFiles(note).length > 0 && !(await recentReflogSteps(repo)).some(({ oid }) => oid === made))
    return false;
  return !(await stepsSince(repo, note)).some(({ oid }) => oid === made);
}

/**
 * When several notes were written by hand after the edits, they may be about different work, so each is given its
 * files. A single one is assumed to be about this commit.
 */
async function withHandWritten(
  repo: Repo,
  redactor: Redactor,
  { changes, kind, writtenAfter, writtenBefore }: CommitScope,
  notes: NoteRecord[],
): Promise<NoteRecord[]> {
  const last = notes.findLast((note) => !note.files);
  const isNow = kind === "commit" && writtenAfter === undefined && writtenBefore === undefined;
  if (!last || !isNow || notes.filter(({ branch }) => branch === last.branch).length < 2) return notes;
  const committed = changes.map(
    ({ path, oldOid }): UncommittedFile => ({
      path,
      ...(oldOid && { oldOid }),
      state: "staged",
      modifiedAt: statWorkFile(repo, path)?.mtimeMs,
    }),
  );
  if (!committed.some(({ modifiedAt }) => modifiedAt !== undefined && modifiedAt < last.writtenAt))
    return notes;
  const paths = new Set(changes.map(({ path }) => path));
  return addFilesToHandWritten(repo, redactor, notes, async () => [
    ...committed,
    ...(await uncommittedFiles(repo)).filter(({ path }) => !paths.has(path)),
  ]);
}

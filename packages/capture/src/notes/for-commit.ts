import { type Repo, recentSteps } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { belongsTo } from "./belongs.ts";
import { type ChangedFile, changedFiles, statOf } from "./changed-files.ts";
import { Changes } from "./evidence.ts";
import { findWork, noteOf } from "./gather.ts";
import { stillHolds } from "./grounds.ts";
import { type KeptNote, ownFiles, worktreeOf } from "./kept.ts";
import { notesOfBranch, stepsSince } from "./lineage.ts";
import { branchFolder, notesBranch } from "./location.ts";
import { isLogText } from "./log-file.ts";
import type { CommitScope } from "./pairing.ts";
import { withinBudget } from "./select.ts";
import { hasNotes } from "./standing.ts";
import { syncNotes } from "./sync.ts";
import type { Note } from "./types.ts";

export interface CommitNotes {
  notes: Note[];
  /** How many more belong to the commit, but do not fit in its entry. */
  overBudget: number;
  /** How many of this branch's notes are about other work. */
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
    (note) => note.worktree !== worktreeOf(repo) || isLogText(repo, branchFolder(note.branch)),
  );
  const all = await withHandWritten(repo, redactor, scope, free);
  // A run commits only its own work, so the user's notes wait for the user's commit.
  const only = process.env.WHYTRAIL_ONLY_NOTES?.split(",");
  if (only && scope.writtenBefore === undefined) {
    const named = all
      .filter(({ name }) => only.includes(name))
      .map((kept) => noteOf(repo, redactor, kept, branch));
    return { ...withinBudget(named, scope.budgetBytes), passed: 0 };
  }
  const { writtenAfter = 0, writtenBefore = Number.POSITIVE_INFINITY } = scope;
  const timely = all.filter(
    ({ name, writtenAt }) => writtenAfter <= writtenAt && writtenAt <= writtenBefore && !only?.includes(name),
  );
  const ofBranch = await notesOfBranch(repo, branch, timely);
  const changes = new Changes(repo, redactor, scope.reader, scope.changes);
  const waiting = all.filter(({ worktree }) => worktree === worktreeOf(repo));
  const due: Note[] = [];
  let passed = 0;
  for (const kept of timely) {
    if (!stillHolds(repo, kept) || (await cameAfter(repo, kept, scope))) continue;
    const [note, isOfBranch] = [noteOf(repo, redactor, kept, branch), ofBranch.has(kept)];
    if (await belongsTo({ repo, scope, changes, branch, kept, note, isOfBranch, waiting })) due.push(note);
    else if (isOfBranch) passed++;
  }
  return { ...withinBudget(due, scope.budgetBytes), passed };
}

/** A commit's time has no fractions, so within its second only the reflog tells which came first. */
async function cameAfter(
  repo: Repo,
  note: KeptNote,
  { made, writtenBefore = 0 }: CommitScope,
): Promise<boolean> {
  if (!made || note.stepsBefore === undefined || note.writtenAt < writtenBefore - 1000) return false;
  // The commit of a library that keeps no reflog can still show that it holds a note's edits.
  if (ownFiles(note).length > 0 && !(await recentSteps(repo)).some(({ oid }) => oid === made)) return false;
  return !(await stepsSince(repo, note)).some(({ oid }) => oid === made);
}

/** Several notes that were written by hand, after edits, may be about different work. One is taken to be about this. */
async function withHandWritten(
  repo: Repo,
  redactor: Redactor,
  { changes, kind, writtenAfter, writtenBefore }: CommitScope,
  notes: KeptNote[],
): Promise<KeptNote[]> {
  const last = notes.findLast((note) => !note.files);
  const isNow = kind === "commit" && writtenAfter === undefined && writtenBefore === undefined;
  if (!last || !isNow || notes.filter(({ branch }) => branch === last.branch).length < 2) return notes;
  const committed = changes.map(
    ({ path, oldOid }): ChangedFile => ({
      path,
      ...(oldOid && { oldOid }),
      state: "staged",
      modifiedAt: statOf(repo, path)?.mtimeMs,
    }),
  );
  if (!committed.some(({ modifiedAt }) => modifiedAt !== undefined && modifiedAt < last.writtenAt))
    return notes;
  const paths = new Set(changes.map(({ path }) => path));
  return findWork(repo, redactor, notes, async () => [
    ...committed,
    ...(await changedFiles(repo)).filter(({ path }) => !paths.has(path)),
  ]);
}

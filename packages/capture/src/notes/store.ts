import { existsSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { projectRedactor, salvagedDenyList } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { readWorkFile } from "./changed-files.ts";
import { keepCopy } from "./consumed.ts";
import { gatherNotes, noteOf } from "./gather.ts";
import { homeOf, type KeptNote, ownFiles, readKept, removeKept, saveKept, worktreeOf } from "./kept.ts";
import { notesOfBranch } from "./lineage.ts";
import { notesBranch } from "./location.ts";
import { withNotesLock } from "./lock.ts";
import { logProblems } from "./log-file.ts";
import { hasNotes } from "./standing.ts";
import { mayHaveStashes } from "./stashes.ts";
import { peekNotes, syncNotes } from "./sync.ts";
import { wholeOf } from "./trace.ts";
import type { Note } from "./types.ts";
import { removeUndone } from "./undone.ts";
import { readView, removeFromLog } from "./view.ts";

/** The current branch's notes, and those whose uncommitted work came along to it. Oldest first. */
export async function listNotes(repo: Repo): Promise<Note[]> {
  if (!hasNotes(repo)) return [];
  const [branch, redactor] = [await notesBranch(repo), projectRedactor(repo)];
  const notes = await gatherNotes(repo, redactor, branch);
  const own = await notesOfBranch(repo, branch, notes);
  const cameAlong = (note: KeptNote): boolean =>
    note.worktree === worktreeOf(repo) &&
    ownFiles(note).some(
      ({ path, trace }) => trace.whole && trace.whole === wholeOf(readWorkFile(repo, path)),
    );
  return notes
    .filter((note) => own.has(note) || cameAlong(note))
    .map((note) => noteOf(repo, redactor, note, branch));
}

/** Discards a waiting or stranded note. False when there is no such note. */
export async function removeNote(repo: Repo, id: string): Promise<boolean> {
  if (removeUndone(repo, id)) return true;
  if (!hasNotes(repo)) return false;
  syncNotes(repo, projectRedactor(repo), await notesBranch(repo));
  return takeOut(repo, [{ id }], () => {});
}

/** Removes exactly these notes, once an entry holds them, and keeps a local copy. Safe to repeat. */
export async function consumeNotes(repo: Repo, notes: readonly Note[]): Promise<void> {
  if (notes.length > 0) takeOut(repo, notes, (note, work) => keepCopy(repo, note, work));
}

/** The waiting notes of every branch and work tree. A log that cannot be read is never "none". Changes nothing. */
export async function countAllNotes(repo: Repo): Promise<number> {
  if (!hasNotes(repo)) return 0;
  const redactor = createRedactor({ deny: salvagedDenyList(repo) });
  return peekNotes(repo, redactor, await notesBranch(repo)).length || logProblems(repo).length;
}

function takeOut<T extends { id: string; branch?: string }>(
  repo: Repo,
  notes: readonly T[],
  before: (note: T, work: string[]) => void,
): boolean {
  return withNotesLock(repo, () => {
    const all = readKept(repo).notes;
    const removed = notes.filter((note) => {
      const kept = all.find(({ name, isTaken }) => name === note.id && !isTaken);
      // Text was added to its end since, and it has another id now.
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

function discard(repo: Repo, note: KeptNote, currentBranch: string | undefined): void {
  const { name, branch, worktree, block, view } = note;
  const isLocal = worktree === worktreeOf(repo);
  const isOut = isLocal && (removeFromLog(repo, note, currentBranch) || view === readView(repo));
  removeKept(repo, note);
  // Its log may come back from a stash, or lie in another work tree.
  const mayReturn = isLocal ? mayHaveStashes(repo) : existsSync(homeOf(repo, note).gitDir);
  if (isOut || !view || !mayReturn) return;
  saveKept(repo, {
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

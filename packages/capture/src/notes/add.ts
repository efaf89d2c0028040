import type { Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import type { ConversationIds } from "./conversation.ts";
import { notesOfBranch } from "./git/branch-history.ts";
import { modifiedAt, stepsFrom } from "./git/reflog.ts";
import { changesToNote, operationAt, readNotedFiles, withWatchedFiles } from "./match/noted-files.ts";
import {
  branchFolder,
  DETACHED,
  isSameFolder,
  notesBranch,
  prepareFolder,
  requireInitialised,
} from "./storage/folders.ts";
import { loadNotes, mustNotWriteLogs, recordToNote, updateNoteRecord } from "./storage/load.ts";
import { withNotesLock } from "./storage/lock.ts";
import { readLog, sessionLogPath } from "./storage/log-file.ts";
import { removeFromLog, showInLog } from "./storage/log-view.ts";
import { type NoteRecord, saveNoteRecord, worktreeKey } from "./storage/records.ts";
import { formatBlock, type NoteBlock, readBlocks } from "./text/blocks.ts";
import { composeNote } from "./text/compose.ts";
import { readNote } from "./text/parse.ts";
import type { Note, NoteInput } from "./types.ts";

/**
 * Redacts a note, appends it to the current branch's log, and remembers the work that is under way. `conversation` is
 * the one that writes it, where that is known.
 */
export async function addNote(repo: Repo, input: NoteInput, conversation?: ConversationIds): Promise<Note> {
  await requireInitialised(repo);
  const redactor = projectRedactor(repo);
  const composed = composeNote(input, redactor);
  const blockNow = (): NoteBlock =>
    readBlocks(formatBlock(new Date().toISOString(), composed, input.source))[0] as NoteBlock;
  const [branch, worktree] = [await notesBranch(repo), worktreeKey(repo)];
  const earlier = (await loadNotes(repo, redactor, branch)).filter((note) => note.worktree === worktree);
  const subject = { ...readNote(blockNow(), branch, redactor, repo.root), conversation };
  const files = await readNotedFiles(repo, redactor, subject, earlier, await changesToNote(repo));
  const isShown = !(await mustNotWriteLogs(repo));
  if (isShown) {
    prepareFolder(repo, branchFolder(branch));
    // Refuses a log that is not text before any note is moved.
    readLog(repo, branchFolder(branch));
    await moveToBranchLog(repo, branch, earlier);
  }
  const recent = await stepsFrom(repo, "HEAD", Date.now() - 1000);
  return withNotesLock(repo, () => {
    const { id, time, text, source } = blockNow();
    const fresh = {
      name: id,
      block: id,
      branch,
      worktree,
      time,
      text,
      source,
      conversation,
      writtenAt: Date.now(),
    };
    const shown = isShown ? showInLog(repo, fresh) : fresh;
    const clock = (isShown && modifiedAt(sessionLogPath(repo, branchFolder(branch)))) || fresh.writtenAt;
    const writtenAt = Math.max(clock, (earlier.at(-1)?.writtenAt ?? 0) + 0.001);
    const stepsBefore = recent.filter((step) => step.time >= Math.floor(writtenAt / 1000)).length;
    const kept = { ...shown, writtenAt, stepsBefore, during: operationAt(repo, writtenAt) };
    saveNoteRecord(repo, withWatchedFiles(repo, kept, files));
    return recordToNote(repo, redactor, kept);
  });
}

/** Moves the notes that followed to a new or renamed branch into its log. */
async function moveToBranchLog(repo: Repo, branch: string, notes: readonly NoteRecord[]): Promise<void> {
  const others = notes.filter((note) => !isSameFolder(repo, branchFolder(note.branch), branchFolder(branch)));
  if (others.length === 0 || branch === DETACHED) return;
  for (const note of await notesOfBranch(repo, branch, others)) {
    updateNoteRecord(repo, note, (stored) => {
      // Cleared first: after a crash, a note that is in no log then comes back, and does not count as deleted.
      saveNoteRecord(repo, { ...stored, view: undefined });
      removeFromLog(repo, stored, branch);
      return showInLog(repo, { ...stored, branch, followedAt: Date.now() });
    });
  }
}

import type { Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { type Block, formatBlock, readBlocks } from "./blocks.ts";
import { composeNote } from "./compose.ts";
import type { Conversation } from "./conversation.ts";
import { gatherNotes, mustStayAway, noteOf, updated } from "./gather.ts";
import { type KeptNote, saveKept, worktreeOf } from "./kept.ts";
import { notesOfBranch } from "./lineage.ts";
import {
  branchFolder,
  DETACHED,
  isSameFolder,
  notesBranch,
  prepareFolder,
  requireInitialised,
} from "./location.ts";
import { withNotesLock } from "./lock.ts";
import { logPath, readLog } from "./log-file.ts";
import { readNote } from "./meaning.ts";
import { modifiedAt, stepsFrom } from "./reflog.ts";
import type { Note, NoteInput } from "./types.ts";
import { removeFromLog, showInLog } from "./view.ts";
import { changesToNote, operationAt, readWork, withWork } from "./work.ts";

/**
 * Redacts a note, appends it to the current branch's log, and remembers the work that is under way. A server gives no
 * `conversation`, since it outlives the one that started it.
 */
export async function addNote(repo: Repo, input: NoteInput, conversation?: Conversation): Promise<Note> {
  await requireInitialised(repo);
  const redactor = projectRedactor(repo);
  const composed = composeNote(input, redactor);
  const blockNow = (): Block =>
    readBlocks(formatBlock(new Date().toISOString(), composed, input.source))[0] as Block;
  const [branch, worktree] = [await notesBranch(repo), worktreeOf(repo)];
  const earlier = (await gatherNotes(repo, redactor, branch)).filter((note) => note.worktree === worktree);
  const subject = { ...readNote(blockNow(), branch, redactor, repo.root), conversation };
  const files = await readWork(repo, redactor, subject, earlier, await changesToNote(repo));
  const isShown = !(await mustStayAway(repo));
  if (isShown) {
    prepareFolder(repo, branchFolder(branch));
    // Refuses a log that is not text before any note is moved.
    readLog(repo, branchFolder(branch));
    await bringAlong(repo, branch, earlier);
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
    const clock = (isShown && modifiedAt(logPath(repo, branchFolder(branch)))) || fresh.writtenAt;
    const writtenAt = Math.max(clock, (earlier.at(-1)?.writtenAt ?? 0) + 0.001);
    const stepsBefore = recent.filter((step) => step.time >= Math.floor(writtenAt / 1000)).length;
    const kept = { ...shown, writtenAt, stepsBefore, during: operationAt(repo, writtenAt) };
    saveKept(repo, withWork(repo, kept, files));
    return noteOf(repo, redactor, kept);
  });
}

/** Moves the notes that followed to a new or renamed branch into its log. */
async function bringAlong(repo: Repo, branch: string, notes: readonly KeptNote[]): Promise<void> {
  const others = notes.filter((note) => !isSameFolder(repo, branchFolder(note.branch), branchFolder(branch)));
  if (others.length === 0 || branch === DETACHED) return;
  for (const note of await notesOfBranch(repo, branch, others)) {
    updated(repo, note, (stored) => {
      // Were this cut short, a note that is in no log would come back, and not count as deleted.
      saveKept(repo, { ...stored, view: undefined });
      removeFromLog(repo, stored, branch);
      return showInLog(repo, { ...stored, branch, followedAt: Date.now() });
    });
  }
}

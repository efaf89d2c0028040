import type { Repo } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { projectRedactor, salvagedDenyList } from "../config.ts";
import { formatBlock, readBlocks } from "./blocks.ts";
import { changedFiles, readWorkFile } from "./changed-files.ts";
import { composeNote } from "./compose.ts";
import { keepCopy } from "./consumed.ts";
import type { Conversation } from "./conversation.ts";
import { gatherNotes, mustStayAway, noteOf } from "./gather.ts";
import { type KeptNote, ownFiles, readKept, removeKept, saveKept, worktreeOf } from "./kept.ts";
import { notesOfBranch } from "./lineage.ts";
import { branchFolder, notesBranch, prepareFolder, requireInitialised } from "./location.ts";
import { withNotesLock } from "./lock.ts";
import { logPath } from "./log-file.ts";
import { readNote } from "./meaning.ts";
import { modifiedAt, stepsFrom } from "./reflog.ts";
import { hasNotes } from "./standing.ts";
import { wholeOf } from "./trace.ts";
import type { Note, NoteInput } from "./types.ts";
import { removeUndone } from "./undone.ts";
import { readView, removeFromLog, showInLog, syncNotes } from "./view.ts";
import { operationAt, readWork, withWork } from "./work.ts";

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

/** Redacts a note, appends it to the current branch's log, and remembers the work that is under way. */
export async function addNote(repo: Repo, input: NoteInput, conversation?: Conversation): Promise<Note> {
  await requireInitialised(repo);
  const redactor = projectRedactor(repo);
  const [block] = readBlocks(
    formatBlock(new Date().toISOString(), composeNote(input, redactor), input.source),
  );
  const branch = await notesBranch(repo);
  const worktree = worktreeOf(repo);
  const earlier = (await gatherNotes(repo, redactor, branch)).filter((note) => note.worktree === worktree);
  const { text, source } = block as NonNullable<typeof block>;
  const { files: named } = readNote({ id: "", time: "", text }, branch, redactor, repo.root);
  const subject = {
    text,
    files: named,
    ...(source && { source }),
    conversation,
    writtenAt: Number.POSITIVE_INFINITY,
  };
  const files = await readWork(repo, redactor, subject, earlier, await changedFiles(repo));
  const isShown = !(await mustStayAway(repo));
  if (isShown) prepareFolder(repo, branchFolder(branch));
  const recent = await stepsFrom(repo, "HEAD", 0);
  const kept = withNotesLock(repo, () => {
    const time = new Date().toISOString();
    const name = readBlocks(formatBlock(time, text, source))[0]?.id ?? "";
    const fresh = {
      name,
      block: name,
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
    const note = withWork(
      repo,
      { ...shown, writtenAt, stepsBefore, during: operationAt(repo, writtenAt) },
      files,
    );
    saveKept(repo, note);
    return note;
  });
  return noteOf(repo, redactor, kept);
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
  if (notes.length > 0) takeOut(repo, notes, (note) => keepCopy(repo, [note]));
}

/** The waiting notes of every branch and work tree. */
export async function countAllNotes(repo: Repo): Promise<number> {
  if (!hasNotes(repo)) return 0;
  const redactor = createRedactor({ deny: salvagedDenyList(repo) });
  return syncNotes(repo, redactor, await notesBranch(repo)).length;
}

function takeOut<T extends { id: string; branch?: string }>(
  repo: Repo,
  notes: readonly T[],
  before: (note: T) => void,
): boolean {
  return withNotesLock(repo, () => {
    const all = readKept(repo).notes;
    const removed = notes.filter((note) => {
      const kept = all.find(({ name, isTaken }) => name === note.id && !isTaken);
      // Text was added to its end since, and it has another id now.
      if (!kept) {
        const isFound =
          note.branch !== undefined && removeFromLog(repo, { branch: note.branch, block: note.id });
        if (isFound) before(note);
        return isFound;
      }
      before(note);
      const isLocal = kept.worktree === worktreeOf(repo);
      const isOut =
        (isLocal && removeFromLog(repo, kept, note.branch)) ||
        !kept.view ||
        (isLocal && kept.view === readView(repo));
      removeKept(repo, kept);
      const { name, branch, worktree, block, view } = kept;
      const mark = {
        name,
        branch,
        worktree,
        block,
        view,
        time: "",
        text: "",
        writtenAt: Date.now(),
        isTaken: true,
      };
      if (!isOut) saveKept(repo, mark);
      return true;
    });
    return removed.length > 0;
  });
}

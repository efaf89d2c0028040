import { currentBranch, type Repo } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { projectRedactor } from "../config.ts";
import { type Block, formatBlock, readBlocks, withoutBlocks } from "./blocks.ts";
import { composeNote } from "./compose.ts";
import { keepCopy } from "./consumed.ts";
import { type Followed, followedNotes } from "./follow.ts";
import {
  branchFolder,
  DETACHED,
  foldersWithLogs,
  isSameFolder,
  prepareFolder,
  pruneFolders,
  requireInitialised,
} from "./location.ts";
import { withNotesLock } from "./lock.ts";
import { appendToLog, readLog, rewriteLog } from "./log-file.ts";
import { readNote } from "./meaning.ts";
import { type CommitScope, selectNotes } from "./select.ts";
import type { Note, NoteInput } from "./types.ts";

export async function notesBranch(repo: Repo): Promise<string> {
  return (await currentBranch(repo)) ?? DETACHED;
}

/** The current branch's notes, oldest first. Changes nothing. */
export async function listNotes(repo: Repo): Promise<Note[]> {
  const folders = foldersWithLogs(repo);
  if (folders.size === 0) return [];
  const branch = await notesBranch(repo);
  const own = hasLog(repo, branch, folders) ? readLog(repo, branchFolder(branch)) : [];
  const blocks = merged(await followedNotes(repo, branch, folders), own);
  const redactor = projectRedactor(repo);
  return blocks.map((block) => readNote(block, branch, redactor, repo.root));
}

/** Redacts a note and appends it to the current branch's log. */
export async function addNote(repo: Repo, input: NoteInput): Promise<Note> {
  await requireInitialised(repo);
  const redactor = projectRedactor(repo);
  const text = composeNote(input, redactor);
  const branch = await notesBranch(repo);
  const folder = branchFolder(branch);
  await bringFollowed(repo, branch, foldersWithLogs(repo));
  prepareFolder(repo, folder);
  const written = withNotesLock(repo, () => {
    const block = formatBlock(new Date().toISOString(), text, input.source);
    appendToLog(repo, folder, block);
    return block;
  });
  return readNote(readBlocks(written)[0] as Block, branch, redactor, repo.root);
}

/** Discards a note of the current branch. False when there is no such note. */
export async function removeNote(repo: Repo, id: string): Promise<boolean> {
  const branch = await notesBranch(repo);
  await bringFollowed(repo, branch, foldersWithLogs(repo));
  return takeOut(repo, branch, [id], () => {});
}

/** The notes that a commit of these files takes. They stay in the log until `consumeNotes`. */
export async function notesForCommit(
  repo: Repo,
  redactor: Redactor,
  scope: CommitScope,
): Promise<{ notes: Note[]; overBudget: number }> {
  const folders = foldersWithLogs(repo);
  if (folders.size === 0) return { notes: [], overBudget: 0 };
  const branch = await notesBranch(repo);
  const hasNotes = (await bringFollowed(repo, branch, folders)) || hasLog(repo, branch, folders);
  const blocks = hasNotes ? readLog(repo, branchFolder(branch)) : [];
  const notes = blocks.map((block) => readNote(block, branch, redactor, repo.root));
  // A path that holds a denied word is redacted in the note, and can only match in that form.
  const isHidden = notes.some((note) => note.files.some((path) => path.includes("[REDACTED]")));
  const hidden = isHidden ? scope.files.map((path) => redactor.text(path)) : [];
  return selectNotes(notes, { ...scope, files: [...scope.files, ...hidden] });
}

/** Removes exactly these notes, once an entry holds them, and keeps a local copy. Safe to repeat. */
export async function consumeNotes(repo: Repo, notes: readonly Note[]): Promise<void> {
  for (const branch of new Set(notes.map((note) => note.branch))) {
    const taken = notes.filter((note) => note.branch === branch);
    const ids = taken.map(({ id }) => id);
    takeOut(repo, branch, ids, (removed) =>
      keepCopy(
        repo,
        taken.filter(({ id }) => removed.has(id)),
      ),
    );
  }
}

/** The notes of every branch in this work tree. */
export async function countAllNotes(repo: Repo): Promise<number> {
  return [...foldersWithLogs(repo)].reduce((sum, folder) => sum + readLog(repo, folder).length, 0);
}

function hasLog(repo: Repo, branch: string, folders: ReadonlySet<string>): boolean {
  return [...folders].some((folder) => isSameFolder(repo, folder, branchFolder(branch)));
}

function takeOut(
  repo: Repo,
  branch: string,
  ids: readonly string[],
  before: (removed: Set<string>) => void,
): boolean {
  const folder = branchFolder(branch);
  if (!hasLog(repo, branch, foldersWithLogs(repo))) return false;
  let found = false;
  withNotesLock(repo, () => {
    rewriteLog(repo, folder, (blocks) => {
      const { kept, removed } = withoutBlocks(blocks, ids);
      found = removed.size > 0;
      if (found) before(removed);
      return found ? kept : blocks;
    });
    pruneFolders(repo, folder);
  });
  return found;
}

/** A move that was cut short left a note in both logs; it counts once. */
function merged(followed: readonly Followed[], own: readonly Block[]): Block[] {
  const all = [...followed.flatMap(({ blocks }) => blocks), ...own];
  return [...new Map(all.map((block) => [block.id, block])).values()];
}

/** Moves the notes that followed into this branch's log: written there first, so that a kill loses none. */
async function bringFollowed(repo: Repo, branch: string, folders: ReadonlySet<string>): Promise<boolean> {
  const followed = await followedNotes(repo, branch, folders);
  if (followed.length === 0) return false;
  prepareFolder(repo, branchFolder(branch));
  withNotesLock(repo, () => {
    rewriteLog(repo, branchFolder(branch), (own) => merged(followed, own));
    for (const { folder, blocks } of followed) {
      const ids = blocks.map(({ id }) => id);
      rewriteLog(repo, folder, (all) => withoutBlocks(all, ids).kept);
    }
  });
  return true;
}

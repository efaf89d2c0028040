import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { gitRecords, ObjectReader, type Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { readIfPresent, UserError } from "@whytrail/system";
import { notesOfBranch } from "./git/branch-history.ts";
import { readWorkFile, statWorkFile, type UncommittedFile, uncommittedFiles } from "./git/changed-files.ts";
import { allStashes, stashedChanges } from "./git/stashes.ts";
import { ChangeSet, findLostEdits, MAX_RENAMES } from "./match/change-set.ts";
import { isSameWork } from "./match/edit-hashes.ts";
import { hasNotes } from "./status.ts";
import { DETACHED, notesBranch } from "./storage/folders.ts";
import { loadNotes, recordToNote } from "./storage/load.ts";
import { type NoteRecord, noteWorktree, ownFiles, worktreeKey } from "./storage/records.ts";
import type { Note, StrandedNote } from "./types.ts";
import { abandonedEntries, undoneNotes } from "./undone.ts";

/** The notes that no commit is expected to take: their branch is gone, or their work is. Oldest first. */
export async function listStranded(repo: Repo): Promise<StrandedNote[]> {
  const undone = undoneNotes(repo, await abandonedEntries(repo));
  if (!hasNotes(repo)) return undone;
  const redactor = projectRedactor(repo);
  const notes = await loadNotes(repo, redactor, await notesBranch(repo));
  const afterEdits = notes.filter((note) => ownFiles(note).length > 0);
  const branchless = await withoutBranch(
    repo,
    notes.filter((note) => !afterEdits.includes(note)),
  );
  const changed = afterEdits.length > 0 ? await uncommittedFiles(repo) : [];
  const reader = new ObjectReader(repo.root);
  const stranded: StrandedNote[] = [];
  try {
    let stashed: ChangeSet | undefined;
    for (const note of notes) {
      if (branchless.includes(note))
        stranded.push({ ...recordToNote(repo, redactor, note, redactor.text(note.branch)), gone: "branch" });
      const inHand = new ChangeSet(repo, redactor, reader, []);
      if (!afterEdits.includes(note) || (await hasUncommittedEdits(repo, note, changed, inHand))) continue;
      stashed ??= new ChangeSet(repo, redactor, reader, await stashedChanges(repo, await allStashes(repo)));
      if (!(await stashed.containsAny(ownFiles(note))))
        stranded.push({ ...recordToNote(repo, redactor, note), gone: "work" });
    }
  } finally {
    reader.close();
  }
  return [...stranded, ...undone];
}

/** A waiting or stranded note of any branch, by its id or the start of it. */
export async function findNote(repo: Repo, id: string): Promise<Note> {
  const redactor = projectRedactor(repo);
  const waiting = hasNotes(repo) ? await loadNotes(repo, redactor, await notesBranch(repo)) : [];
  const all = [...waiting.map((note) => recordToNote(repo, redactor, note)), ...undoneNotes(repo)];
  const exact = all.find((note) => note.id === id);
  const [found, another] = exact ? [exact] : all.filter((note) => id.length >= 4 && note.id.startsWith(id));
  if (found && !another) return found;
  throw new UserError(
    `${found ? "Several notes have" : "No waiting note has"} that id. \`whytrail show --json\` gives each note's.`,
  );
}

/** False for a work tree that was removed, by git or by hand. */
function worktreeExists(repo: Repo, note: NoteRecord): boolean {
  const { gitDir } = noteWorktree(repo, note);
  if (!note.worktree || note.worktree === worktreeKey(repo)) return true;
  const link = readIfPresent(join(gitDir, "gitdir"))?.toString().trim();
  return link !== undefined && existsSync(resolve(gitDir, link));
}

/** Whether a note's edits are still uncommitted. For a note of another work tree, assume so while that exists. */
async function hasUncommittedEdits(
  repo: Repo,
  note: NoteRecord,
  changed: readonly UncommittedFile[],
  blobs: ChangeSet,
): Promise<boolean> {
  if (note.worktree !== worktreeKey(repo)) return worktreeExists(repo, note);
  const wasLost = await findLostEdits(repo, note, blobs);
  for (const file of ownFiles(note)) {
    const same = changed.filter((each) => blobs.pathsOf(each, [file.path]).includes(file.path));
    if (!wasLost(file) && same.some(({ oldOid }) => oldOid === file.oldOid)) return true;
    const added = statWorkFile(repo, file.path)
      ? []
      : changed.filter(({ oldOid }) => !oldOid).slice(0, MAX_RENAMES);
    for (const { path, oldOid } of [...same, ...added]) {
      if (isSameWork(file.trace, await blobs.read(oldOid), readWorkFile(repo, path))) return true;
    }
  }
  return false;
}

async function withoutBranch(repo: Repo, notes: readonly NoteRecord[]): Promise<NoteRecord[]> {
  if (notes.length === 0) return [];
  const branches = await gitRecords(repo.root, [
    "for-each-ref",
    "--format=%(refname:lstrip=2)",
    "refs/heads",
  ]);
  const gone: NoteRecord[] = [];
  for (const note of notes) {
    const isAtHome = worktreeExists(repo, note);
    const place = isAtHome ? noteWorktree(repo, note) : repo;
    const current = await notesBranch(place);
    // The likeliest branches first. Any other may be the note's branch under a new name.
    const names = new Set([current, ...branches.filter((name) => name === note.branch), ...branches]);
    if (!isAtHome) names.delete(DETACHED);
    let isFound = false;
    for (const name of names) isFound ||= (await notesOfBranch(place, name, [note])).size > 0;
    if (!isFound) gone.push(note);
  }
  return gone;
}

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { gitRecords, ObjectReader, type Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { readIfPresent, UserError } from "@whytrail/system";
import { type ChangedFile, changedFiles, readWorkFile, statOf } from "./changed-files.ts";
import { Changes, lossesOf, MAX_RENAMES } from "./evidence.ts";
import { gatherNotes, noteOf } from "./gather.ts";
import { homeOf, type KeptNote, ownFiles, worktreeOf } from "./kept.ts";
import { notesOfBranch } from "./lineage.ts";
import { DETACHED, notesBranch } from "./location.ts";
import { hasNotes } from "./standing.ts";
import { allStashes, stashedChanges } from "./stashes.ts";
import { isSameWork } from "./trace.ts";
import type { Note, StrandedNote } from "./types.ts";
import { abandonedEntries, undoneNotes } from "./undone.ts";

/** The notes that no commit is expected to take: their branch is gone, or their work is. Oldest first. */
export async function listStranded(repo: Repo): Promise<StrandedNote[]> {
  const undone = undoneNotes(repo, await abandonedEntries(repo));
  if (!hasNotes(repo)) return undone;
  const redactor = projectRedactor(repo);
  const notes = await gatherNotes(repo, redactor, await notesBranch(repo));
  const afterEdits = notes.filter((note) => ownFiles(note).length > 0);
  const branchless = await withoutBranch(
    repo,
    notes.filter((note) => !afterEdits.includes(note)),
  );
  const changed = afterEdits.length > 0 ? await changedFiles(repo) : [];
  const reader = new ObjectReader(repo.root);
  const stranded: StrandedNote[] = [];
  try {
    let stashed: Changes | undefined;
    for (const note of notes) {
      if (branchless.includes(note))
        stranded.push({ ...noteOf(repo, redactor, note, redactor.text(note.branch)), gone: "branch" });
      const inHand = new Changes(repo, redactor, reader, []);
      if (!afterEdits.includes(note) || (await isInHand(repo, note, changed, inHand))) continue;
      stashed ??= new Changes(repo, redactor, reader, await stashedChanges(repo, await allStashes(repo)));
      if (!(await stashed.holdAny(ownFiles(note))))
        stranded.push({ ...noteOf(repo, redactor, note), gone: "work" });
    }
  } finally {
    reader.close();
  }
  return [...stranded, ...undone];
}

/** A waiting or stranded note of any branch, by its id or the start of it. */
export async function findNote(repo: Repo, id: string): Promise<Note> {
  const redactor = projectRedactor(repo);
  const waiting = hasNotes(repo) ? await gatherNotes(repo, redactor, await notesBranch(repo)) : [];
  const all = [...waiting.map((note) => noteOf(repo, redactor, note)), ...undoneNotes(repo)];
  const exact = all.find((note) => note.id === id);
  const [found, another] = exact ? [exact] : all.filter((note) => id.length >= 4 && note.id.startsWith(id));
  if (found && !another) return found;
  throw new UserError(
    `${found ? "Several notes have" : "No waiting note has"} that id. \`whytrail show --json\` gives each note's.`,
  );
}

/** False for a work tree that was removed, by git or by hand. */
function hasHome(repo: Repo, note: KeptNote): boolean {
  const { gitDir } = homeOf(repo, note);
  if (!note.worktree || note.worktree === worktreeOf(repo)) return true;
  const link = readIfPresent(join(gitDir, "gitdir"))?.toString().trim();
  return link !== undefined && existsSync(resolve(gitDir, link));
}

/** Whether a note's edits still lie uncommitted. Another work tree is taken to have its own. */
async function isInHand(
  repo: Repo,
  note: KeptNote,
  changed: readonly ChangedFile[],
  blobs: Changes,
): Promise<boolean> {
  if (note.worktree !== worktreeOf(repo)) return hasHome(repo, note);
  const wasLost = await lossesOf(repo, note, blobs);
  for (const file of ownFiles(note)) {
    const same = changed.filter((each) => blobs.pathsOf(each, [file.path]).includes(file.path));
    if (!wasLost(file) && same.some(({ oldOid }) => oldOid === file.oldOid)) return true;
    const added = statOf(repo, file.path)
      ? []
      : changed.filter(({ oldOid }) => !oldOid).slice(0, MAX_RENAMES);
    for (const { path, oldOid } of [...same, ...added]) {
      if (isSameWork(file.trace, await blobs.read(oldOid), readWorkFile(repo, path))) return true;
    }
  }
  return false;
}

async function withoutBranch(repo: Repo, notes: readonly KeptNote[]): Promise<KeptNote[]> {
  if (notes.length === 0) return [];
  const branches = await gitRecords(repo.root, [
    "for-each-ref",
    "--format=%(refname:lstrip=2)",
    "refs/heads",
  ]);
  const gone: KeptNote[] = [];
  for (const note of notes) {
    const isAtHome = hasHome(repo, note);
    const place = isAtHome ? homeOf(repo, note) : repo;
    const current = await notesBranch(place);
    // The likeliest first. Any other may be its branch under a new name.
    const names = new Set([current, ...branches.filter((name) => name === note.branch), ...branches]);
    if (!isAtHome) names.delete(DETACHED);
    let isFound = false;
    for (const name of names) isFound ||= (await notesOfBranch(place, name, [note])).size > 0;
    if (!isFound) gone.push(note);
  }
  return gone;
}

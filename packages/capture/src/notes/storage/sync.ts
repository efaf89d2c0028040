import { statSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { stopWatching } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { NotText } from "@whytrail/system";
import { fingerprint } from "../fingerprint.ts";
import { operationAt } from "../match/noted-files.ts";
import type { NoteBlock } from "../text/blocks.ts";
import {
  BRANCHES_DIR,
  branchFolder,
  folderBranch,
  foldersWithLogs,
  isSameFolder,
  prepareFolder,
} from "./folders.ts";
import { withNotesLock } from "./lock.ts";
import { readLog, sessionLogPath } from "./log-file.ts";
import { ensureViewId, readViewId, removeFromLog } from "./log-view.ts";
import {
  isRedacted,
  type NoteRecord,
  noteWorktree,
  ownFiles,
  readNoteRecords,
  removeNoteRecord,
  saveNoteRecord,
  unlessReadOnly,
  worktreeKey,
} from "./records.ts";

/**
 * Updates the records with any edits made by hand to this work tree's logs, and returns the waiting notes of all work
 * trees.
 */
export function syncNotes(repo: Repo, redactor: Redactor, branch: string): NoteRecord[] {
  let plan = compareWithLogs(repo, redactor, branch, readViewId(repo));
  if (plan.changed.length + plan.gone.length > 0) {
    unlessReadOnly(() => {
      const hasLogs = foldersWithLogs(repo).size > 0;
      if (hasLogs) prepareFolder(repo, BRANCHES_DIR);
      withNotesLock(repo, () => {
        plan = compareWithLogs(repo, redactor, branch, hasLogs ? ensureViewId(repo) : readViewId(repo));
        for (const note of plan.changed) {
          saveNoteRecord(repo, note);
          if (note.watch && ownFiles(note).some(isRedacted))
            stopWatching(noteWorktree(repo, note), note.watch);
        }
        for (const note of plan.gone) {
          if (note.isTaken && note.worktree === worktreeKey(repo)) removeFromLog(repo, note);
          // The new record of an edited note uses the same watch, which must then stay.
          removeNoteRecord(
            repo,
            plan.notes.some(({ watch }) => watch === note.watch) ? { ...note, watch: undefined } : note,
          );
        }
      });
    });
  }
  return plan.notes;
}

/** What `syncNotes` would give, without writing anything. */
export function peekNotes(repo: Repo, redactor: Redactor, branch: string): NoteRecord[] {
  return compareWithLogs(repo, redactor, branch, readViewId(repo)).notes;
}

/** After this long no stash or other work tree is expected to bring a taken note's log back. */
const TAKEN_MS = 60 * 24 * 3600 * 1000;

interface Comparison {
  notes: NoteRecord[];
  changed: NoteRecord[];
  gone: NoteRecord[];
}

function compareWithLogs(
  repo: Repo,
  redactor: Redactor,
  branch: string,
  view: string | undefined,
): Comparison {
  const { notes: kept, unmoved } = readNoteRecords(repo);
  const local = kept.filter((note) => note.worktree === worktreeKey(repo));
  const seen = new Set<NoteRecord>();
  const replaced = new Set<NoteRecord>();
  /** Those whose log cannot be read, which says nothing about whether they are still in it. */
  const unknown = new Set<NoteRecord>();
  const written: NoteRecord[] = [];
  const names = new Set(kept.map(({ name }) => name));
  const isFromView = (note: NoteRecord): boolean => view !== undefined && note.view === view;
  for (const folder of foldersWithLogs(repo)) {
    const own = local.filter((note) => isSameFolder(repo, branchFolder(note.branch), folder));
    let blocks: NoteBlock[];
    try {
      blocks = readLog(repo, folder);
    } catch (error) {
      if (!(error instanceof NotText)) throw error;
      for (const note of own) unknown.add(note);
      continue;
    }
    const expected = own.filter((note) => !note.isTaken || isFromView(note));
    const missing = expected.filter((note) => !note.isTaken && !blocks.some(({ id }) => id === note.block));
    let latest = 0;
    for (const [at, block] of blocks.entries()) {
      const known = expected.find((note) => note.block === block.id);
      if (known) {
        seen.add(known);
        continue;
      }
      const editedAt = missing.findIndex((note) => isEditOf(block, note, redactor));
      const [edited] = editedAt < 0 ? [] : missing.splice(editedAt, 1);
      if (edited) replaced.add(edited);
      const owner = isSameFolder(repo, branchFolder(branch), folder) ? branch : folderBranch(folder);
      const name = names.has(block.id) ? `${block.id}~${fingerprint(worktreeKey(repo) + folder)}` : block.id;
      names.add(name);
      const { id, time, source } = block;
      const origin = edited ?? handWritten(repo, block, folder, owner);
      // Notes keep the order of their log, also where their times are equal.
      const next = expected.find((note) => blocks.slice(at + 1).some((later) => later.id === note.block));
      const limit = (next?.writtenAt ?? Number.POSITIVE_INFINITY) - 0.1;
      latest = edited ? origin.writtenAt : Math.max(Math.min(origin.writtenAt, limit), latest + 0.001);
      written.push({
        ...origin,
        name,
        block: id,
        time,
        text: redactor.text(block.text),
        source,
        // A note that a person has reworded no longer depends on a run's documents.
        grounds: undefined,
        view,
        writtenAt: latest,
      });
    }
  }
  const isGone = (note: NoteRecord): boolean =>
    !unknown.has(note) &&
    (replaced.has(note) ||
      (local.includes(note) && isFromView(note) && (note.isTaken || !seen.has(note))) ||
      (note.isTaken === true && Date.now() - note.writtenAt > TAKEN_MS));
  const current = kept.flatMap((note) => {
    if (note.isTaken || isGone(note)) return [];
    const fresh = redactedAgain(note, redactor);
    const isSame = fresh === note && (!seen.has(note) || note.view === view) && !unmoved.includes(note);
    return isSame ? note : { ...fresh, view: seen.has(note) ? view : note.view };
  });
  const notes = [...current, ...written].sort((a, b) => a.writtenAt - b.writtenAt);
  return { notes, changed: notes.filter((note) => !kept.includes(note)), gone: kept.filter(isGone) };
}

const hasOurHeader = ({ raw, time }: NoteBlock): boolean => time !== "" && raw.startsWith(`## ${time}`);

function isEditOf(block: NoteBlock, note: NoteRecord, redactor: Redactor): boolean {
  return (hasOurHeader(block) && block.time === note.time) || redactor.text(block.text).startsWith(note.text);
}

function handWritten(
  repo: Repo,
  block: NoteBlock,
  folder: string,
  branch: string,
): Pick<NoteRecord, "branch" | "worktree" | "writtenAt" | "during"> {
  const { mtimeMs = Date.now(), birthtimeMs = 0 } =
    statSync(sessionLogPath(repo, folder), { throwIfNoEntry: false }) ?? {};
  // A time typed by hand may be anything, so it counts only within the life of the file.
  const stated = hasOurHeader(block) ? Date.parse(block.time) : Number.NaN;
  const time = stated >= birthtimeMs - 1000 && stated <= mtimeMs ? stated : mtimeMs;
  return { branch, worktree: worktreeKey(repo), writtenAt: time, during: operationAt(repo, time) };
}

/** Redacts a stored note again, since `redact.deny` may have grown. */
function redactedAgain(note: NoteRecord, redactor: Redactor): NoteRecord {
  const text = redactor.text(note.text);
  const paths = note.files?.map(({ path }) => path).join("\n") ?? "";
  if (text === note.text && (!paths || redactor.text(paths) === paths)) return note;
  const files = note.files?.map((file) => ({ ...file, path: redactor.text(file.path) }));
  const isSame = text === note.text && JSON.stringify(files) === JSON.stringify(note.files);
  return isSame ? note : { ...note, text, files };
}

import { statSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { stopWatching } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { NotText } from "@whytrail/system";
import type { Block } from "./blocks.ts";
import { fingerprint } from "./fingerprint.ts";
import {
  homeOf,
  isRedacted,
  type KeptNote,
  ownFiles,
  readKept,
  removeKept,
  saveKept,
  unlessReadOnly,
  worktreeOf,
} from "./kept.ts";
import {
  BRANCHES_DIR,
  branchFolder,
  folderBranch,
  foldersWithLogs,
  isSameFolder,
  prepareFolder,
} from "./location.ts";
import { withNotesLock } from "./lock.ts";
import { logPath, readLog } from "./log-file.ts";
import { openView, readView, removeFromLog } from "./view.ts";
import { operationAt } from "./work.ts";

/** The waiting notes of all work trees, once the records are in line with what was done to this one's logs by hand. */
export function syncNotes(repo: Repo, redactor: Redactor, branch: string): KeptNote[] {
  let plan = compare(repo, redactor, branch, readView(repo));
  if (plan.changed.length + plan.gone.length > 0) {
    unlessReadOnly(() => {
      const hasLogs = foldersWithLogs(repo).size > 0;
      if (hasLogs) prepareFolder(repo, BRANCHES_DIR);
      withNotesLock(repo, () => {
        plan = compare(repo, redactor, branch, hasLogs ? openView(repo) : readView(repo));
        for (const note of plan.changed) {
          saveKept(repo, note);
          if (note.watch && ownFiles(note).some(isRedacted)) stopWatching(homeOf(repo, note), note.watch);
        }
        for (const note of plan.gone) {
          if (note.isTaken && note.worktree === worktreeOf(repo)) removeFromLog(repo, note);
          // A note that was edited has handed its watch on.
          removeKept(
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
export function peekNotes(repo: Repo, redactor: Redactor, branch: string): KeptNote[] {
  return compare(repo, redactor, branch, readView(repo)).notes;
}

/** After this long no stash or other work tree is expected to bring a taken note's log back. */
const TAKEN_MS = 60 * 24 * 3600 * 1000;

interface Comparison {
  notes: KeptNote[];
  changed: KeptNote[];
  gone: KeptNote[];
}

function compare(repo: Repo, redactor: Redactor, branch: string, view: string | undefined): Comparison {
  const { notes: kept, unmoved } = readKept(repo);
  const local = kept.filter((note) => note.worktree === worktreeOf(repo));
  const seen = new Set<KeptNote>();
  const replaced = new Set<KeptNote>();
  /** Those whose log cannot be read, which says nothing about whether they are still in it. */
  const unknown = new Set<KeptNote>();
  const written: KeptNote[] = [];
  const names = new Set(kept.map(({ name }) => name));
  const isFromView = (note: KeptNote): boolean => view !== undefined && note.view === view;
  for (const folder of foldersWithLogs(repo)) {
    const own = local.filter((note) => isSameFolder(repo, branchFolder(note.branch), folder));
    let blocks: Block[];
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
      const name = names.has(block.id) ? `${block.id}~${fingerprint(worktreeOf(repo) + folder)}` : block.id;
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
        // Reworded, it is the person's own.
        grounds: undefined,
        view,
        writtenAt: latest,
      });
    }
  }
  const isGone = (note: KeptNote): boolean =>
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

const hasOurHeader = ({ raw, time }: Block): boolean => time !== "" && raw.startsWith(`## ${time}`);

function isEditOf(block: Block, note: KeptNote, redactor: Redactor): boolean {
  return (hasOurHeader(block) && block.time === note.time) || redactor.text(block.text).startsWith(note.text);
}

function handWritten(
  repo: Repo,
  block: Block,
  folder: string,
  branch: string,
): Pick<KeptNote, "branch" | "worktree" | "writtenAt" | "during"> {
  const { mtimeMs = Date.now(), birthtimeMs = 0 } =
    statSync(logPath(repo, folder), { throwIfNoEntry: false }) ?? {};
  // A time typed by hand may be anything, so it counts only within the life of the file.
  const stated = hasOurHeader(block) ? Date.parse(block.time) : Number.NaN;
  const time = stated >= birthtimeMs - 1000 && stated <= mtimeMs ? stated : mtimeMs;
  return { branch, worktree: worktreeOf(repo), writtenAt: time, during: operationAt(repo, time) };
}

/** The project may have denied more since. */
function redactedAgain(note: KeptNote, redactor: Redactor): KeptNote {
  const text = redactor.text(note.text);
  const paths = note.files?.map(({ path }) => path).join("\n") ?? "";
  if (text === note.text && (!paths || redactor.text(paths) === paths)) return note;
  const files = note.files?.map((file) => ({ ...file, path: redactor.text(file.path) }));
  const isSame = text === note.text && JSON.stringify(files) === JSON.stringify(note.files);
  return isSame ? note : { ...note, text, files };
}

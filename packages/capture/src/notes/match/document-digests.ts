import type { Repo } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { fingerprint } from "../fingerprint.ts";
import { readWorkFile } from "../git/changed-files.ts";
import { withNotesLock } from "../storage/lock.ts";
import { type NoteRecord, readNoteRecords, saveNoteRecord } from "../storage/records.ts";

const TICKED = /^([ \t]*(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]+)\[[xX]\]/gm;

/** Editors trim the ends of lines on saving. */
export const withoutTrailingSpace = (text: string): string =>
  text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n");

/** A tick marks a task as done, and changes nothing that was agreed. */
export const withoutTicks = (text: string): string => text.replace(TICKED, "$1[ ]");

function documentDigest(repo: Repo, path: string): string {
  const bytes = readWorkFile(repo, path);
  return bytes ? fingerprint(withoutTicks(withoutTrailingSpace(decodeLossy(bytes)))) : "";
}

/** Ties a run's waiting note to documents as they are now, such as an approved plan. */
export function tieNoteToDocuments(repo: Repo, id: string, paths: readonly string[]): void {
  const grounds = Object.fromEntries(paths.map((path) => [path, documentDigest(repo, path)]));
  withNotesLock(repo, () => {
    const note = readNoteRecords(repo).notes.find(({ name, isTaken }) => name === id && !isTaken);
    if (note?.source === "run") saveNoteRecord(repo, { ...note, grounds });
  });
}

export const areDocumentsUnchanged = (repo: Repo, { grounds }: NoteRecord): boolean =>
  Object.entries(grounds ?? {}).every(([path, digest]) => documentDigest(repo, path) === digest);

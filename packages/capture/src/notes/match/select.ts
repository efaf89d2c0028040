import { jsonByteLength, MAX_ENTRY_BYTES } from "@whytrail/history";
import type { Note } from "../types.ts";

/** What notes may fill, leaving room for the brackets around them. */
export const NOTES_BYTES = MAX_ENTRY_BYTES - 64;

export function noteBytes(note: Note): number {
  return jsonByteLength(note.findings);
}

/** The notes that fit in an entry. One that does not stays, and holds up no other. */
export function withinBudget(
  due: readonly Note[],
  budgetBytes: number,
): { notes: Note[]; overBudget: number } {
  let room = budgetBytes;
  const notes = due.filter((note) => {
    const size = noteBytes(note);
    if (size > room) return false;
    room -= size;
    return true;
  });
  return { notes, overBudget: due.length - notes.length };
}

/** Cached, since a note may name thousands of files and be checked against thousands. */
const lookUps = new WeakMap<readonly string[], Set<string>>();

/** Whether a file is among the files, folders and patterns that a note names. */
export function isNamed(named: readonly string[], file: string): boolean {
  const paths = lookUps.get(named) ?? new Set([...named, ...named.map(pathToMatch)]);
  lookUps.set(named, paths);
  for (let end = file.length; end > 0; end = file.lastIndexOf("/", end - 1)) {
    if (paths.has(file.slice(0, end))) return true;
  }
  return paths.has(".");
}

/** A pattern matches by its folder. Normalised, since macOS may encode an accent differently from git. */
function pathToMatch(path: string): string {
  const star = path.indexOf("*");
  return (star < 0 ? path : path.slice(0, Math.max(0, path.lastIndexOf("/", star))) || ".").normalize();
}

import type { Note } from "./types.ts";

/** All the text that one entry may hold. */
export const ENTRY_BYTES = 256 * 1024;
/** What notes may fill, leaving room for the brackets around them. */
export const NOTES_BYTES = ENTRY_BYTES - 64;

export interface CommitScope {
  /** The paths that the commit changes, from the repository's root. */
  files: readonly string[];
  /** The room that the entry has for the notes' findings, as JSON. */
  budgetBytes: number;
}

/** The room that a value takes in an entry. */
export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export function noteBytes(note: Note): number {
  return bytesOf(note.findings);
}

/** The notes that a commit takes. One that does not fit stays, and holds up no other. */
export function selectNotes(
  all: readonly Note[],
  { files, budgetBytes }: CommitScope,
): { notes: Note[]; overBudget: number } {
  const changed = all.some((note) => note.files.length > 0) ? withFolders(files) : new Set();
  const due = all.filter(
    (note) =>
      note.files.length === 0 || note.files.some((path) => changed.has(awaited(path)) || changed.has(path)),
  );
  let room = budgetBytes;
  const notes = due.filter((note) => {
    const size = noteBytes(note);
    if (size > room) return false;
    room -= size;
    return true;
  });
  return { notes, overBudget: due.length - notes.length };
}

/** A pattern waits for its folder. macOS may spell an accent otherwise than git does. */
function awaited(path: string): string {
  const star = path.indexOf("*");
  return (star < 0 ? path : path.slice(0, Math.max(0, path.lastIndexOf("/", star))) || ".").normalize();
}

function withFolders(files: readonly string[]): Set<string> {
  const paths = new Set(["."]);
  for (const file of files) {
    for (let end = file.length; end > 0; end = file.lastIndexOf("/", end - 1)) paths.add(file.slice(0, end));
  }
  return paths;
}

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorMessage, git, UserError } from "@whytrail/git";
import { decodeText } from "@whytrail/history";
import type { NoteInput } from "@whytrail/history/notes";

/** Opens the notes as JSON in git's editor. */
export async function editNotes(cwd: string, notes: readonly NoteInput[]): Promise<NoteInput[]> {
  const editor = await git(cwd, ["var", "GIT_EDITOR"]);
  const folder = mkdtempSync(join(tmpdir(), "whytrail-record-"));
  const file = join(folder, "notes.json");
  writeFileSync(file, `${JSON.stringify(notes, null, 2)}\n`);
  // As git does: the editor is shell code, and the file is an argument.
  const { status } = spawnSync("sh", ["-c", `${editor} "$@"`, editor, file], { stdio: "inherit" });
  try {
    if (status !== 0) throw new Error("the editor failed");
    const edited = checked(JSON.parse(decodeText(readFileSync(file))));
    rmSync(folder, { recursive: true });
    return edited;
  } catch (error) {
    throw new UserError(`Nothing was recorded: ${errorMessage(error)}. Your text is in ${file}.`);
  }
}

const TEXTS = ["text", "decision", "reason", "risk", "bug", "cause", "fix", "lesson"];
const LISTS = ["rejected", "tradeoffs", "files", "supersedes"];

function checked(notes: unknown): NoteInput[] {
  if (!Array.isArray(notes)) throw new Error("the file must hold a list of notes");
  for (const [key, value] of notes.flatMap((note) => Object.entries(Object(note)))) {
    const isList = Array.isArray(value) && value.every((item) => typeof item === "string");
    if (TEXTS.includes(key) ? typeof value !== "string" : LISTS.includes(key) && !isList)
      throw new Error(`"${key}" must be ${TEXTS.includes(key) ? "text" : "a list of texts"}`);
    if (![...TEXTS, ...LISTS, "tests"].includes(key)) throw new Error(`a note has no "${key}"`);
  }
  return notes;
}

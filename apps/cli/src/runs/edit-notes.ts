import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { NoteInput } from "@whytrail/capture";
import { git } from "@whytrail/git";
import { errorMessage, parseJsonc, tryDecodeText, UserError } from "@whytrail/system";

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
    const text = tryDecodeText(readFileSync(file));
    if (text === undefined) throw new Error("the file is not UTF-8 text. Have your editor save it as UTF-8");
    const edited = readNotes(text);
    rmSync(folder, { recursive: true });
    return edited;
  } catch (error) {
    throw new UserError(`Nothing was recorded: ${errorMessage(error)}. Your text is in ${file}.`);
  }
}

const TEXTS = ["text", "decision", "reason", "risk", "bug", "cause", "fix", "lesson"];
const LISTS = ["rejected", "tradeoffs", "files", "supersedes"];

/** All is checked here, while the person's text is still there to keep. An emptied file leaves every note out. */
export function readNotes(text: string): NoteInput[] {
  const parsed = parseJsonc(text.trim() ? text : "[]");
  if (!parsed.ok) throw new Error(parsed.reason);
  const notes = parsed.value;
  if (!Array.isArray(notes)) throw new Error("the file must hold a list of notes");
  for (const [at, note] of notes.entries()) {
    const problem = whyNotANote(note);
    if (problem) throw new Error(`in note ${at + 1}, ${problem}`);
  }
  return notes;
}

const isText = (value: unknown): boolean => typeof value === "string";
const isResult = (test: Record<string, unknown> | null): boolean =>
  isText(test?.command) && isText(test?.result);

function whyNotANote(note: unknown): string | undefined {
  if (typeof note !== "object" || !note || Array.isArray(note))
    return 'the fields must be in braces, as in {"decision": "…"}';
  const fields = Object.entries(note);
  for (const [key, value] of fields) {
    if (![...TEXTS, ...LISTS, "tests"].includes(key))
      return `"${key}" is not a field. Use ${[...TEXTS, ...LISTS].join(", ")}`;
    if (TEXTS.includes(key) && !isText(value)) return `"${key}" must be text`;
    if (LISTS.includes(key) && !(Array.isArray(value) && value.every(isText)))
      return `"${key}" must be a list of texts`;
    if (key === "tests" && !(Array.isArray(value) && value.every(isResult)))
      return '"tests" must be a list, each with a "command" and a "result" as text';
  }
  const saysSomething = fields.some(([key, value]) => key !== "files" && [value].flat().join("").trim());
  return saysSomething ? undefined : "nothing is said. Fill it in, or delete it";
}

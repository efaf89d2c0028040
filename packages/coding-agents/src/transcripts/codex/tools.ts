import { fileURLToPath } from "node:url";
import type { ConversationEvent, Edit } from "../../transcript-types.ts";
import { absolute, changeBetween, changeInDiff, edit, editsInPatch } from "../edits.ts";
import { choice } from "../events.ts";
import { type Fields, fields, items, objects, parse, text, textOf } from "../json.ts";
import { mayEditOrCommit, type ShellResult, shellEvents } from "../shell.ts";

const SHELLS = ["exec_command", "shell_command", "shell"];

/** The `changes` that Codex reports of a patch, by path. */
export function patchEdits(changes: unknown, cwd: string): Edit[] {
  return Object.entries(fields(changes)).flatMap(([path, value]) => {
    const { type, content, unified_diff, move_path } = fields(value);
    if (type === "add") return edit(path, cwd, changeBetween("", text(content)));
    if (type === "delete") return edit(path, cwd, changeBetween(text(content), ""));
    return edit(text(move_path) || path, cwd, changeInDiff(text(unified_diff)));
  });
}

/** A command is a script, or words such as `["bash", "-lc", script]`. */
function scriptOf(command: unknown): string {
  if (typeof command === "string") return command;
  const words = items(command).map(text);
  if (/^-(?:l?c|Command)$/.test(words.at(-2) ?? "") && words[0] !== "git") return words.at(-1) ?? "";
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

function folderOf(pathOrUrl: string): string | undefined {
  try {
    return pathOrUrl.startsWith("file:") ? fileURLToPath(pathOrUrl) : pathOrUrl;
  } catch {
    return undefined;
  }
}

/** A command that Codex reports as ended. */
export function commandEvents(ended: Fields): ConversationEvent[] {
  const script = scriptOf(ended.command);
  if (ended.source === "user_shell" || !mayEditOrCommit(script)) return [];
  const result = { isOk: ended.exit_code === 0, output: text(ended.aggregated_output) };
  return shellEvents(script, folderOf(text(ended.cwd)), result);
}

/** The status is in a header before `Output:`, or in older versions in JSON around the output. */
function shellResult(output: string): ShellResult {
  const wrapped = output[0] === "{" ? parse(output) : {};
  if (wrapped.metadata)
    return { isOk: fields(wrapped.metadata).exit_code === 0, output: text(wrapped.output) };
  const [header = ""] = output.split(/^Output:/m, 1);
  return { isOk: /^(?:Process exited with code|Exit code:) 0$/m.test(header), output };
}

function choices(questions: unknown, output: string): ConversationEvent[] {
  const answers = fields(parse(output).answers);
  return objects(questions).flatMap((asked) => {
    const given = items(fields(answers[text(asked.id)]).answers).map(text);
    // A note that the person typed beside a pick comes as one more answer.
    return choice(
      asked,
      given.filter((answer) => !answer.startsWith("user_note:")),
    );
  });
}

/** A call of which the transcript has only what the model was told. */
export function callEvents(call: Fields, cwd: string, outputOf: () => unknown): ConversationEvent[] {
  const args = parse(text(call.arguments));
  const output = () => textOf(outputOf());
  if (call.name === "request_user_input") return choices(args.questions, output());
  if (call.name === "apply_patch")
    return output().includes("Success. Updated") ? editsInPatch(text(call.input ?? args.input), cwd) : [];
  const script = SHELLS.includes(text(call.name)) ? scriptOf(args.cmd ?? args.command) : "";
  if (!mayEditOrCommit(script)) return [];
  return shellEvents(script, absolute(text(args.workdir), cwd), shellResult(output()));
}

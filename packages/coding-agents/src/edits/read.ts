import { resolve } from "node:path";
import { fieldsOf, textOf } from "../fields.ts";
import { linesOf } from "../transcripts/edits.ts";
import { findLines, textOfLines, withLineFeeds } from "./lines.ts";
import { editedNotebook } from "./notebook.ts";
import { patchEdits } from "./patch.ts";
import type { FileEdit } from "./types.ts";

type Input = Record<string, unknown>;

/** The first of these arguments that is text. Agents' editing tools differ only in such names. */
function argument(input: Input, ...names: string[]): string | undefined {
  const found = names.map((name) => input[name]).find((value) => typeof value === "string");
  return found === undefined ? undefined : withLineFeeds(found);
}

/** The edits in a tool's arguments. A patch may be all that there is of them. */
export function readEdits(given: unknown, cwd: string): FileEdit[] {
  const input = typeof given === "string" ? { input: given } : fieldsOf(given);
  const name = textOf(argument(input, "file_path", "filePath", "path", "notebook_path"));
  if (name) return [{ path: resolve(cwd, name), apply: (before) => edited(before, input) }];
  return patchEdits(argument(input, "patchText", "patch", "input", "command") ?? "", cwd);
}

function edited(before: string | null, input: Input): string | undefined {
  if (input.notebook_path) return editedNotebook(before, input);
  const whole = argument(input, "content", "contents", "file_text");
  if (whole !== undefined) return whole;
  const steps: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  return steps.reduce<string | undefined>(
    (text, step) => (text === undefined ? undefined : replaced(text, fieldsOf(step))),
    before ?? "",
  );
}

function replaced(text: string, step: Input): string | undefined {
  const old = argument(step, "old_string", "oldString", "old_str");
  const fresh = argument(step, "new_string", "newString", "new_str") ?? "";
  if (!old) return old === "" && text === "" ? fresh : undefined;
  const parts = text.split(old);
  if (parts.length > 1)
    return parts.length === 2 || step.replace_all || step.replaceAll ? parts.join(fresh) : undefined;
  const [lines, wanted] = [linesOf(text), linesOf(old)];
  const at = findLines(lines, wanted);
  if (at < 0) return undefined;
  return textOfLines([...lines.slice(0, at), ...linesOf(fresh), ...lines.slice(at + wanted.length)]);
}

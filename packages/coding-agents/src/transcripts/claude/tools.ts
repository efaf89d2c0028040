import type { ConversationEvent } from "../../transcript-types.ts";
import { type Change, changeBetween, changeInHunks, edit } from "../edits.ts";
import { choice, written } from "../events.ts";
import { type Fields, fields, items, objects, text, textOf } from "../json.ts";
import { mayEditOrCommit, shellEvents } from "../shell.ts";

export interface ToolResult {
  /** The `tool_result` block, which the model sees. */
  block: Fields;
  /** The line's `toolUseResult`. A subagent's lines have none. */
  details: Fields;
}

function change(input: Fields, details: Fields): Change {
  const hunks = objects(details.structuredPatch);
  if (hunks.length > 0) return changeInHunks(hunks.flatMap((hunk) => items(hunk.lines).map(text)));
  const changes = (Array.isArray(input.edits) ? objects(input.edits) : [input]).map((one) =>
    changeBetween(text(one.old_string), text(one.new_string ?? one.content ?? one.new_source)),
  );
  return { added: changes.flatMap((one) => one.added), removed: changes.flatMap((one) => one.removed) };
}

function edited(input: Fields, { details }: ToolResult, cwd: string): ConversationEvent[] {
  return edit(text(input.file_path ?? input.notebook_path), cwd, change(input, details));
}

function approvedPlan(input: Fields, { details }: ToolResult): ConversationEvent[] {
  // A plan that the person edited holds their words.
  return details.planWasEdited ? [] : written("plan", text(details.plan) || text(input.plan));
}

function answered(input: Fields, { details }: ToolResult): ConversationEvent[] {
  // When nobody is at the keyboard, the question times out and is answered for them.
  if (details.afkTimeoutMs) return [];
  return objects(input.questions).flatMap((asked) =>
    choice(asked, fields(details.answers)[text(asked.question)]),
  );
}

const ON_SUCCESS = new Map([
  ["Edit", edited],
  ["MultiEdit", edited],
  ["Write", edited],
  ["NotebookEdit", edited],
  ["ExitPlanMode", approvedPlan],
  ["AskUserQuestion", answered],
]);

/** `resultOf` reads and parses a line, so it is called only for a tool that matters. */
export function toolEvents(
  call: Fields,
  cwd: string,
  resultOf: () => ToolResult | undefined,
): ConversationEvent[] {
  const input = fields(call.input);
  const onSuccess = ON_SUCCESS.get(text(call.name));
  const isShell = call.name === "Bash" && mayEditOrCommit(text(input.command));
  const result = (onSuccess || isShell) && resultOf();
  if (!result) return [];
  const { block, details } = result;
  if (onSuccess) return block.is_error ? [] : onSuccess(input, result, cwd);
  const isUnfinished = details.interrupted || details.backgroundTaskId || input.run_in_background;
  return shellEvents(text(input.command), cwd, {
    isOk: !block.is_error && !isUnfinished,
    output: textOf(block.content),
  });
}

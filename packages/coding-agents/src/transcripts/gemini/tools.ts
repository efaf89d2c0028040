import type { ConversationEvent } from "../../transcript-types.ts";
import { absolute, changeBetween, changeInDiff, edit } from "../edits.ts";
import { choice } from "../events.ts";
import { type Fields, fields, objects, parse, text } from "../json.ts";
import { mayEditOrCommit, shellEvents } from "../shell.ts";

/** A command that failed, or has not ended, is still a call that succeeded. */
const NOT_OK =
  /^(?:Exit Code: (?!0$)|(?:Signal|Error): (?!\(none\)))|Command (?:was |is running|moved to background)/m;

function outputOf(call: Fields): string {
  return objects(call.result)
    .map((part) => text(fields(fields(part.functionResponse).response).output))
    .join("\n");
}

export function approvedPlanPath(call: Fields): string | undefined {
  return call.name === "exit_plan_mode"
    ? /^Plan approved: (.+)/.exec(text(call.resultDisplay))?.[1]
    : undefined;
}

/** For a call that succeeded. */
export function toolEvents(call: Fields, folder: string | undefined): ConversationEvent[] {
  const args = fields(call.args);
  switch (call.name) {
    case "replace":
    case "write_file": {
      const { filePath, fileDiff } = fields(call.resultDisplay);
      const change = fileDiff
        ? changeInDiff(text(fileDiff))
        : changeBetween(text(args.old_string), text(args.new_string ?? args.content));
      return edit(text(filePath) || text(args.file_path), folder, change);
    }
    case "ask_user": {
      const answers = fields(parse(outputOf(call)).answers);
      return objects(args.questions).flatMap((asked, index) => choice(asked, answers[index]));
    }
    case "run_shell_command": {
      if (!mayEditOrCommit(text(args.command))) return [];
      const output = outputOf(call);
      const isOk = output !== "" && !args.is_background && !NOT_OK.test(output);
      return shellEvents(text(args.command), absolute(text(args.dir_path), folder), { isOk, output });
    }
    default:
      return [];
  }
}

import { UserError } from "@whytrail/system";
import type { Command } from "commander";
import { examples, wholeNumber, workingDir } from "../command.ts";
import { WAIT_HELP } from "../entries/unread.ts";

interface Options {
  trace?: string;
  limit?: number;
  wait?: boolean;
  json?: boolean;
}

const ASK_IN_WORDS = 'To ask in words, use `whytrail search "<question>"`.';

export function registerWhy(program: Command): void {
  program
    .command("why")
    .description("show the decisions, rejected options and bugs behind some code")
    .argument("[path]", "a folder, a file, file:line or file:first-last")
    .option("--trace <file>", "explain the frames of a stack trace; - reads stdin")
    .option(
      "--limit <n>",
      "show at most this many entries (default: 20, and all with --json)",
      wholeNumber(1),
    )
    .option("--wait", WAIT_HELP)
    .option("--json", "print a JSON array of entries")
    .showHelpAfterError(`${ASK_IN_WORDS} Add --help to see how to call it.`)
    .addHelpText(
      "after",
      examples(
        "whytrail why src/queue.ts:42",
        "whytrail why src/queue.ts:40-60 --json",
        "whytrail why src/billing",
        "npm test 2>&1 | whytrail why --trace -",
      ),
    )
    .action(
      async (path: string | undefined, { trace, json = false, wait, limit }: Options, command: Command) => {
        if ((path === undefined) === (trace === undefined) || path === "") {
          command.error("error: give either a path, such as src/queue.ts:42, or --trace <file>.");
        }
        const { answerPath, answerTrace } = await import("../why/answer.ts");
        const { splitLocation } = await import("../why/location.ts");
        const cwd = workingDir(command);
        const options = { json, wait, limit: limit ?? (json ? undefined : 20) };
        if (path === undefined) return answerTrace(cwd, trace as string, options);
        const location = splitLocation(path, cwd);
        if (!location)
          command.error("error: lines count from 1, and a range ends after it starts, as in file.ts:10-20.");
        await answerPath(cwd, location, options).catch((error: unknown) => {
          // The command's name invites a question, which is then taken for a path.
          if (error instanceof UserError && /\s|[?？]$/.test(path) && !location.start)
            error.message += ` ${ASK_IN_WORDS}`;
          throw error;
        });
      },
    );
}

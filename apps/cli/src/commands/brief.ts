import { findRepo } from "@whytrail/git";
import { BRIEF_TOKENS, briefForPerson, readBrief } from "@whytrail/search";
import type { Command } from "commander";
import { examples, wholeNumber, workingDir } from "../command.ts";
import { pathInRepo } from "../entries/repo-path.ts";
import { WAIT_HELP } from "../entries/unread.ts";
import { print, printJson } from "../output.ts";

interface Options {
  maxTokens: number;
  wait?: boolean;
  json?: boolean;
}

export function registerBrief(program: Command): void {
  const { least, usual, most } = BRIEF_TOKENS;
  program
    .command("brief")
    .summary("show the decisions in force, by area")
    .description(
      "Show a folder's standing decisions and rejected options, by area, the most important first.",
    )
    .argument("[path]", "a folder or a file (default: the whole project)")
    .option("--max-tokens <n>", "how long it may be", wholeNumber(least, most), usual)
    .option("--wait", WAIT_HELP)
    .option("--json", "print the brief as JSON")
    .addHelpText("after", examples("whytrail brief", "whytrail brief src/billing --max-tokens 4000"))
    .action(async (typed: string | undefined, { maxTokens, wait, json }: Options, command: Command) => {
      const cwd = workingDir(command);
      const path = typed === undefined ? undefined : await pathInRepo(cwd, typed);
      const brief = await readBrief(await findRepo(cwd), { path, maxTokens, partial: !wait });
      if (json) printJson(brief);
      else print(briefForPerson(brief));
    });
}

import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { type Call, runGitImport } from "../import/run.ts";

function callOf(command: Command): Call {
  return { cwd: workingDir(command), json: command.opts<{ json?: boolean }>().json };
}

export function registerImport(program: Command): void {
  const group = program
    .command("import")
    .summary("make entries from old commits, decision records or pull requests")
    .description(
      "Make entries from what the project has already written down. They go into .context/history/archives/, " +
        "and nothing is committed or rewritten. An import can be stopped and run again.",
    );
  group
    .command("git")
    .description("make entries for commits that have none, from their messages and diffs")
    .argument("[range]", "the commits, as for git log", "HEAD")
    .option("--json", "print a summary as JSON")
    .addHelpText("after", examples("whytrail import git", "whytrail import git v2.0..HEAD"))
    .action((range: string, _options, command: Command) => runGitImport(callOf(command), range));
}

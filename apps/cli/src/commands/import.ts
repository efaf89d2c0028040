import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { type ImportArgs, runAdrImport, runGithubImport, runGitImport } from "../import/run.ts";

function readImportArgs(command: Command): ImportArgs {
  return { cwd: workingDir(command), json: command.opts<{ json?: boolean }>().json };
}

export function registerImport(program: Command): void {
  const group = program
    .command("import")
    .summary("make entries from old commits, decision records or pull requests")
    .description(
      "Make entries from what the project has already written down. They go into .context/history/archives/, " +
        "and nothing is committed or rewritten. An import can be stopped and run again.",
    )
    .addHelpText("after", examples("whytrail import adr docs/decisions", "whytrail import github"));
  group
    .command("git")
    .description("store entries for commits that have none; search reads them from git without this")
    .argument("[range]", "the commits, as for git log", "HEAD")
    .option("--json", "print a summary as JSON")
    .addHelpText("after", examples("whytrail import git", "whytrail import git v2.0..HEAD"))
    .action((range: string, _options, command: Command) => runGitImport(readImportArgs(command), range));
  group
    .command("adr")
    .description("make decisions from MADR and Nygard records; an edited record becomes a new revision")
    .argument("<dir>", "the folder that holds the records")
    .option("--json", "print a summary as JSON")
    .addHelpText("after", examples("whytrail import adr docs/decisions"))
    .action((folder: string, _options, command: Command) => runAdrImport(readImportArgs(command), folder));
  group
    .command("github")
    .description(
      "add merged pull requests' descriptions to their commits' entries, through the GitHub CLI (gh)",
    )
    .option("--repo <owner/name>", "the repository on GitHub (default: the one that gh chooses)")
    .option("--restart", "read every pull request again, not only those that changed")
    .option("--json", "print a summary as JSON")
    .addHelpText("after", examples("whytrail import github", "whytrail import github --repo vitejs/vite"))
    .action((options: { repo?: string; restart?: boolean }, command: Command) =>
      runGithubImport(readImportArgs(command), options),
    );
}

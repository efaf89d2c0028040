import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { type ConversationArgs, runConversationImport } from "../import/conversations.ts";
import { type ImportArgs, runAdrImport, runGithubImport, runGitImport } from "../import/run.ts";
import { withBudgetOptions } from "../runs/budget-options.ts";

function readImportArgs(command: Command): ImportArgs {
  return { cwd: workingDir(command), json: command.opts<{ json?: boolean }>().json };
}

export function registerImport(program: Command): void {
  const group = program
    .command("import")
    .summary("make entries from old commits, decision records, pull requests or conversations")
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
  withBudgetOptions(
    group
      .command("conversations")
      .summary("add reasons from coding agents' past conversations to the commits that they made")
      .description(
        "Match the transcripts of Claude Code, Codex and Gemini CLI on this machine to this branch's commits by their " +
          "edits, show the reasons that they would add, and add them on a yes. No prompt, thinking or tool output is stored or sent.",
      )
      .option("--dry-run", "show what would be added, and write and send nothing")
      .option("--yes", "do not ask; needed without a terminal")
      .option("--with <agent>", "also let this agent find reasons in the coding agent's free prose")
      .option("--json", "print the result as JSON"),
  )
    .addHelpText(
      "after",
      examples(
        "whytrail import conversations --dry-run",
        "whytrail import conversations --with claude --max-cost 2",
      ),
    )
    .action((options: ConversationArgs, command: Command) =>
      runConversationImport(workingDir(command), options),
    );
}

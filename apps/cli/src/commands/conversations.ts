import {
  conversationsStatus,
  previewQuotes,
  requireInitialised,
  turnConversationsOff,
  turnConversationsOn,
} from "@whytrail/capture";
import { findRepo, type Repo } from "@whytrail/git";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { count, print, printJson, tell } from "../output.ts";

const ON = `Conversations are on, for you alone, in this repository and its worktrees.

When you commit a coding agent's edits, whytrail reads that agent's transcript on this machine, and may quote:
  - a plan's context and alternatives
  - what the agent wrote under a heading such as Problem, Root cause or Why
  - a question from the agent, with the option that you picked and the others

A quote is stored in the commit with the agent's name and the conversation's id. It is PUSHED with the commit, and
whoever can read the repository can read it. Secrets and home paths are taken out, but redaction can miss one.
Your prompts, the agent's thinking and tools' output are never stored, though the agent may repeat your words.

\`whytrail show\` previews what the next commit may take, and \`whytrail note drop <id>\` drops a quote.`;

const OFF = "Conversations are off: commits here read no transcript.";

interface Options {
  json?: boolean;
}

async function report(
  repo: Repo,
  { json }: Options,
  describe: (on: boolean, waiting: number) => string,
): Promise<void> {
  const status = conversationsStatus(repo);
  const waiting = (await previewQuotes(repo, process.env, tell)).length;
  if (json) return printJson({ ...status, waiting });
  print(describe(status.on, waiting));
  if (status.problem) tell(status.problem);
}

export function registerConversations(program: Command): void {
  const conversations = program
    .command("conversations")
    .description("let your commits quote the reasons in your coding agent's conversation")
    .addHelpText("after", examples("whytrail conversations on", "whytrail conversations status --json"));
  const add = (
    name: string,
    description: string,
    action: (repo: Repo, options: Options) => Promise<void>,
  ): Command =>
    conversations
      .command(name)
      .description(description)
      .option("--json", "print the status as JSON")
      .action(async (options: Options, command: Command) =>
        action(await findRepo(workingDir(command)), options),
      );
  add(
    "on",
    "quote from now on, for you in this repository; quotes are committed and pushed",
    async (repo, options) => {
      await requireInitialised(repo);
      turnConversationsOn(repo);
      if (options.json) tell(ON);
      await report(repo, options, () => ON);
    },
  );
  add("off", "stop quoting", (repo, options) => {
    turnConversationsOff(repo);
    return report(
      repo,
      options,
      () => `${OFF} Quotes that commits took stay; \`whytrail forget\` deletes an entry.`,
    );
  });
  add("status", "say whether commits quote, and how many quotes are waiting", (repo, options) =>
    report(repo, options, (on, waiting) =>
      on
        ? `Conversations are on, for you in this repository. The next commit may take ${count(waiting, "quote")}${waiting > 0 ? ": see `whytrail show`" : ""}.`
        : `${OFF} \`whytrail conversations on\` turns them on.`,
    ),
  );
}

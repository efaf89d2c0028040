import { loadRoster } from "@whytrail/agents";
import { type Enriched, enrichRange, MAX_COMMITS } from "@whytrail/drafting";
import { findRepo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { revisionOf } from "../entries/revision.ts";
import { untilInterrupted } from "../interrupt.ts";
import { count, print, printable, printJson, tell } from "../output.ts";

interface Options {
  agent?: string;
  dryRun?: boolean;
  json?: boolean;
}

export function registerEnrich(program: Command): void {
  program
    .command("enrich")
    .summary("let an agent infer decisions and bugs for existing commits")
    .description(
      "Send each commit's redacted diff to an agent, and add the decisions and bugs that it infers to the entry, " +
        "as a new revision, marked as a model's. No commit is rewritten, and finished entries are passed over.",
    )
    .argument("<range>", `one commit or entry, or a range of at most ${MAX_COMMITS}`)
    .option("--agent <name>", "the agent to ask (default: your fallback agent)")
    .option("--dry-run", "list the commits that would be sent, and send none")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("whytrail enrich HEAD", "whytrail enrich main..HEAD && whytrail flush"))
    .action(enrich);
}

async function enrich(
  range: string,
  { agent: name, dryRun, json }: Options,
  command: Command,
): Promise<void> {
  const repo = await findRepo(workingDir(command));
  const agent = { roster: loadRoster(), name };
  const onCommit = (result: Enriched): void =>
    (json ? tell : print)(printable(`${result.commit.slice(0, 7)} ${describe(result, dryRun)}`));
  await untilInterrupted(async (signal) => {
    const commits = await enrichRange(repo, await revisionOf(repo, range), {
      agent,
      dryRun,
      signal,
      onNotice: tell,
      onCommit,
    });
    const having = (status: Enriched["status"]): number =>
      commits.filter((one) => one.status === status).length;
    if (json) printJson({ commits });
    if (commits.length === 0) tell("That range has no commits, merges aside.");
    if (having("enriched") > 0) {
      tell(
        `Revised ${count(having("enriched"), "entry", "entries")}. Your next commit stores the revisions, as does \`whytrail flush\`.`,
      );
    }
    const left = dryRun ? 0 : having("failed") + having("not-tried");
    if (left > 0) throw new UserError(`Not done: ${count(left, "commit")}. Run it again to go on.`);
  });
}

function describe({ status, added = 0, problem }: Enriched, dryRun = false): string {
  return {
    enriched: `added ${count(added, "decision or bug", "decisions or bugs")}`,
    "nothing-found": "nothing to add",
    "already-done": "already done",
    "no-entry": "has no entry",
    failed: `failed: ${problem}`,
    "not-tried": dryRun ? "would be sent" : "not tried",
  }[status];
}

import { loadRoster } from "@whytrail/agents";
import { type Distilled, Distiller } from "@whytrail/drafting";
import { findRepo } from "@whytrail/git";
import {
  addToPlan,
  type ConversationPlan,
  knownReasons,
  planConversationImport,
  storeConversationImport,
} from "@whytrail/import";
import { BadArguments, UserError } from "@whytrail/system";
import { untilInterrupted } from "../interrupt.ts";
import { count, print, printable, printJson, tell } from "../output.ts";
import { canAsk } from "../runs/ask.ts";
import { type BudgetOptions, budgetFromOptions } from "../runs/budget-options.ts";
import { budgetLine, commitJson, gainingCommits, planLines, spentLines } from "./conversations-format.ts";
import { withProgressBar } from "./progress-bar.ts";
import { printWritten, withImportOptions } from "./run.ts";

export interface ConversationArgs extends BudgetOptions {
  dryRun?: boolean;
  yes?: boolean;
  with?: string;
  json?: boolean;
}

export async function runConversationImport(cwd: string, args: ConversationArgs): Promise<void> {
  const budget = budgetFromOptions(args);
  if (args.with === undefined && Object.values(budget).some(Boolean))
    throw new BadArguments(
      "A budget limits the calls of --with <agent>. Name an agent, or leave the budget out.",
    );
  const repo = await findRepo(cwd);
  const distiller =
    args.with === undefined
      ? undefined
      : new Distiller(repo, { roster: loadRoster(), name: args.with }, budget);
  const plan = await withImportOptions(repo, (options) =>
    planConversationImport(repo, { ...options, env: process.env, withProse: Boolean(distiller) }),
  );
  const distilled = distiller && (await distil(distiller, plan, args));

  // With --json, someone who is about to be asked must still see what the answer adds.
  const show = args.json ? tell : (line: string) => print(printable(line));
  if (!args.json || willAsk(args)) for (const line of planLines(plan)) show(line);
  const gaining = gainingCommits(plan).length;
  const isAgreed = gaining > 0 && (await agrees(args, `Add these to ${count(gaining, "entry", "entries")}?`));
  const stored = isAgreed
    ? await withImportOptions(repo, (options) => storeConversationImport(repo, plan.commits, options))
    : { revised: 0, files: [] };

  if (args.json) printJson({ ...plan, commits: plan.commits.map(commitJson), distilled, ...stored });
  else if (isAgreed) {
    print(`Added to ${count(stored.revised, "entry", "entries")}.`);
    printWritten(stored.files);
  }
  if (gaining > 0 && !isAgreed)
    tell(
      `Nothing was added.${willAsk(args) ? "" : ` To add these, run it ${args.dryRun ? "without --dry-run" : "with --yes"}.`}`,
    );
  if (distilled?.problems.length)
    throw new UserError(
      `${distilled.problems.join(" ")} Not done: ${count(distilled.unasked, "call")}. Run it again to go on.`,
    );
}

/** Adds a model's findings to the plan: those that were paid for earlier, and on a yes the rest. */
async function distil(
  distiller: Distiller,
  plan: ConversationPlan,
  args: ConversationArgs,
): Promise<Distilled> {
  const passages = plan.commits.flatMap((planned) => {
    const { commit, message, files, conversations } = planned;
    const recorded = knownReasons(planned);
    return conversations.flatMap(({ prose, ...conversation }) =>
      prose ? { commit, message, files, conversation, prose, recorded } : [],
    );
  });
  const before = distiller.read(passages).status;
  if (before.unasked > 0) {
    tell(budgetLine(before));
    if (await agrees(args, `Send it to ${before.agent}?`)) {
      await untilInterrupted((signal) =>
        withProgressBar((onProgress) =>
          distiller.ask(passages, signal, (done, total) =>
            onProgress({ step: `Asking ${before.agent}`, done, total }),
          ),
        ),
      );
    } else tell(`Nothing was sent.${args.dryRun || willAsk(args) ? "" : " To send it, pass --yes."}`);
  }
  const { found, status } = distiller.read(passages);
  for (const line of spentLines(status)) tell(line);
  for (const { commit, decisions, bugs } of found) {
    const planned = plan.commits.find((other) => other.commit === commit);
    if (planned) addToPlan(planned, [...decisions, ...bugs]);
  }
  return status;
}

const willAsk = ({ dryRun, yes }: ConversationArgs): boolean => !dryRun && !yes && canAsk();

async function agrees(args: ConversationArgs, question: string): Promise<boolean> {
  if (!willAsk(args)) return Boolean(args.yes && !args.dryRun);
  const { confirm } = await import("@clack/prompts");
  return (
    (await confirm({ message: printable(question), initialValue: false, output: process.stderr })) === true
  );
}

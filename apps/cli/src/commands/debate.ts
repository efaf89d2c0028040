import {
  continueDebate,
  DEFAULT_ROUNDS,
  debate,
  LAYERS,
  MAX_DEBATE_ROUNDS,
  MAX_TOPIC_BYTES,
} from "@whytrail/debate";
import { findRunId, recordRun, startRun } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { type Command, Option } from "commander";
import { examples, wholeNumber } from "../command.ts";
import { readNoteText } from "../notes/arguments.ts";
import { tell } from "../output.ts";
import { type BudgetOptions, budgetFromOptions, withBudgetOptions } from "../runs/budget-options.ts";
import { followRun } from "../runs/follow.ts";
import { commandRunHome } from "../runs/home.ts";
import { describeNextStep } from "../runs/next-step.ts";
import { checkRecord } from "../runs/record-option.ts";
import { reportRun } from "../runs/report.ts";

interface DebateOptions extends BudgetOptions {
  maxRounds: number;
  layer: string;
  architect?: string;
  adversary?: string;
  entry?: string;
  continue?: string;
  record?: boolean;
  json?: boolean;
}

export function registerDebate(program: Command): void {
  const command = program
    .command("debate")
    .summary("have two agents argue a design question")
    .description(
      "Have one agent propose a plan and another attack it, with the repository's past decisions in hand. No file changes.",
    )
    .argument(
      "[topic...]",
      `the question, or with --continue a remark; "-" reads up to ${MAX_TOPIC_BYTES / 1024} KB from stdin`,
    )
    .option(
      "--max-rounds <n>",
      `from 1 to ${MAX_DEBATE_ROUNDS}`,
      wholeNumber(1, MAX_DEBATE_ROUNDS),
      DEFAULT_ROUNDS,
    )
    .addOption(new Option("--layer <layer>", "what the plan is for").choices(LAYERS).default("backend"))
    .option("--architect <agent>", "who proposes and responds (codex, or another that you have)")
    .option("--adversary <agent>", "who challenges (gemini, or another that you have)")
    .option("--entry <id>", "a past entry to put first in what the agents are told")
    .addOption(
      new Option("--continue <id>", "give a finished debate --max-rounds more").conflicts([
        "layer",
        "architect",
        "adversary",
        "entry",
      ]),
    )
    .option("--record", "note the outcome, so that the next commit archives it")
    .option("--json", "print the result as JSON");
  withBudgetOptions(command)
    .addHelpText(
      "after",
      examples(
        'whytrail debate "Should jobs move from Postgres to Redis?" --max-rounds 5 --record',
        "whytrail debate - --layer fullstack --json < proposal.md",
        'whytrail debate --continue 3f9a "We cannot run Redis."',
      ),
    )
    .action(runDebate);
}

async function runDebate(words: string[], options: DebateOptions, command: Command): Promise<void> {
  const { maxRounds, layer, architect, adversary, entry, record, json } = options;
  if (words.length === 0 && options.continue === undefined)
    command.error("error: missing required argument 'topic'");
  const isPiped = words[0] === "-";
  if (isPiped && words.length > 1) command.error('error: give the topic or "-", not both');
  const home = await commandRunHome(command);
  await checkRecord(home, options);
  const topic = isPiped ? await readNoteText(process.stdin) : words.join(" ");
  const input = { topic, max_rounds: maxRounds, layer, architect, adversary, entry };
  const budget = budgetFromOptions(options);
  const { id } =
    options.continue === undefined
      ? await startRun(home, debate, input, budget)
      : continueDebate(home, findRunId(home, options.continue), { rounds: maxRounds, words: topic }, budget);
  tell(`${options.continue === undefined ? "Started" : "Continuing"} ${id}.`);
  const state = await followRun(home, id);
  await reportRun(home, state, { json });
  if (state.cut_short) {
    tell(describeNextStep(state));
    process.exitCode = 1;
  }
  if (!record || state.status !== "finished" || state.cut_short) return;
  if (state.recorded_at) return tell("This decision has been recorded before, so no note was added.");
  await recordRun(home, id, loadKind);
  tell("Noted for the next commit.");
}

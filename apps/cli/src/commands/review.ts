import { waitForRun } from "@whytrail/engine";
import {
  abandonReview,
  continueReview,
  endReview,
  MAX_REVIEW_ROUNDS,
  resetReview,
  reviewStatus,
  TOPIC_TYPES,
} from "@whytrail/review";
import { BadArguments, UserError } from "@whytrail/system";
import { type Command, Option } from "commander";
import { examples, wholeNumber } from "../command.ts";
import { print, printJson } from "../output.ts";
import {
  findReview,
  followReview,
  NO_REVIEW,
  type ReportOptions,
  reportReview,
  requireReview,
} from "../review/follow.ts";
import { IF_OPEN, startReviewCommand, toRunPath } from "../review/start.ts";
import { printStatus, statusJson } from "../review/status.ts";
import { askRunQuestion, canAsk } from "../runs/ask.ts";
import { type BudgetOptions, budgetFromOptions, withBudgetOptions } from "../runs/budget-options.ts";
import { commandRunHome } from "../runs/home.ts";
import { checkRecord } from "../runs/record-option.ts";

interface Options extends ReportOptions, BudgetOptions {
  id?: string;
  rounds?: number;
  outputDir?: string;
  yes?: boolean;
}

const OUTPUT_DIR = [
  "--output-dir <folder>",
  "copy the document there; no other file is overwritten",
] as const;
const RECORD = ["--record", "keep its decisions as notes, for the next commit"] as const;
const DEBUG = ["--debug", "show every prompt and reply"] as const;
const JSON_OUTPUT = ["--json", "print the result as JSON"] as const;
const JSON_STATUS = ["--json", "print the review as `status --json` does"] as const;

export function registerReview(program: Command): void {
  const review = program
    .command("review")
    .summary("have an author and a reviewer work a topic into a document")
    .description(
      "A reviewer makes points, an author answers each, and the outcome is written up. No code changes.",
    )
    .addHelpText(
      "after",
      examples(
        'whytrail review start "review my changes"',
        'whytrail review start "Redis or Postgres for jobs?" --deep --output-dir docs',
        'whytrail review continue "P1 is fixed now"',
      ),
    );
  const onOne = (name: string, description: string, sample = ""): Command =>
    review
      .command(name)
      .description(description)
      .option("--id <run>", "a review other than the open or the latest one")
      .addHelpText("after", examples(`whytrail review ${name} ${sample}`.trim()));

  withBudgetOptions(review.command("start"))
    .description("start a review")
    .argument("<topic...>", "what to review")
    .addOption(new Option("--deep", "up to five rounds, in place of one").conflicts("rounds"))
    .option(
      "--rounds <n>",
      `up to this many rounds, 1 to ${MAX_REVIEW_ROUNDS}`,
      wholeNumber(1, MAX_REVIEW_ROUNDS),
    )
    .addOption(new Option("--type <type>", "inferred from the topic otherwise").choices(TOPIC_TYPES))
    .option("--file <path...>", "files that both agents should read")
    .option(...OUTPUT_DIR)
    .option("--author <agent>", "claude unless the project says otherwise")
    .option("--reviewer <agent>", "codex unless the project says otherwise")
    .addOption(
      new Option("--if-open <action>", "what to do with a topic that is still open").choices(
        IF_OPEN.map(({ value }) => value),
      ),
    )
    .option(...RECORD)
    .option(...DEBUG)
    .option(...JSON_OUTPUT)
    .addHelpText("after", examples('whytrail review start "why does the export crash?" --file error.log'))
    .action(startReviewCommand);

  withBudgetOptions(
    onOne("continue", "go on with the rounds that are left, or one more", '"P1 is fixed now"'),
  )
    .argument("[words...]", "what to tell both agents")
    .option("--rounds <n>", "up to this many more rounds", wholeNumber(1, MAX_REVIEW_ROUNDS))
    .option(...RECORD)
    .option(...DEBUG)
    .option(...JSON_OUTPUT)
    .action(async (words: string[], options: Options, command: Command) => {
      const home = await commandRunHome(command);
      await checkRecord(home, options);
      const { id } = requireReview(home, options.id).state;
      const { rounds, debug } = options;
      continueReview(home, id, { words: words.join(" "), rounds, debug }, budgetFromOptions(options));
      await followReview(home, id, options);
    });

  onOne("end", "write the document from what was agreed, with no model call", "--output-dir docs --record")
    .option(...OUTPUT_DIR)
    .option(...RECORD)
    .option(...JSON_OUTPUT)
    .action(async (options: Options, command: Command) => {
      const home = await commandRunHome(command);
      await checkRecord(home, options);
      const folder =
        options.outputDir === undefined ? undefined : toRunPath(home, command, options.outputDir);
      await reportReview(
        home,
        await endReview(home, requireReview(home, options.id).state.id, folder),
        options,
      );
    });

  onOne("status", "show what is agreed and what is pending")
    .option(...JSON_OUTPUT)
    .action(async ({ id, json }: Options, command: Command) => {
      const found = findReview(await commandRunHome(command), id);
      if (json) printJson(found ? statusJson(found) : null);
      else if (found) printStatus(found);
      else print(NO_REVIEW);
    });

  onOne("reset", "forget the agents' conversations, and keep the summary")
    .option("-y, --yes", "do not ask")
    .option(...JSON_STATUS)
    .action(async (options: Options, command: Command) => {
      const home = await commandRunHome(command);
      const { id, title } = requireReview(home, options.id).state;
      if (!options.yes) await confirmReset(title);
      resetReview(home, id);
      const { error } = await waitForRun(home, id);
      if (error) throw new UserError(error);
      if (options.json) return printJson(statusJson(reviewStatus(home, id)));
      print(
        `The conversations of ${id} are forgotten. \`whytrail review continue\` starts from its summary.`,
      );
    });

  onOne("abandon", "close a topic without a document")
    .option(...JSON_STATUS)
    .action(async (options: Options, command: Command) => {
      const home = await commandRunHome(command);
      const { state, standing } = requireReview(home, options.id);
      if (standing === "closed")
        throw new UserError(`Review ${state.id} has ended, so there is nothing to abandon.`);
      const { error } = await abandonReview(home, state.id);
      if (error) throw new UserError(error);
      if (options.json) return printJson(statusJson(reviewStatus(home, state.id)));
      print(`Abandoned ${state.id}. Its summary is kept.`);
    });
}

async function confirmReset(title: string): Promise<void> {
  const text = `Forget the agents' conversations about "${title}"? The summary is kept.`;
  if (!canAsk()) throw new BadArguments(`${text} Add --yes to confirm.`);
  const choices = [
    { value: "no", label: "No" },
    { value: "yes", label: "Yes" },
  ];
  if ((await askRunQuestion({ id: "reset", text, choices }))?.choice !== "yes")
    throw new UserError("Nothing was reset.");
}

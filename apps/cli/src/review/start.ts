import { realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { RunHome, RunState } from "@whytrail/engine";
import {
  abandonReview,
  continueReview,
  endReview,
  type ReviewStatus,
  reviewResultSchema,
  reviewStatus,
  startReview,
  TopicOpen,
} from "@whytrail/review";
import { UserError } from "@whytrail/system";
import type { Command } from "commander";
import { workingDir } from "../command.ts";
import { count, tell } from "../output.ts";
import { askRunQuestion, canAsk } from "../runs/ask.ts";
import { type BudgetOptions, budgetFromOptions } from "../runs/budget-options.ts";
import { commandRunHome } from "../runs/home.ts";
import { checkRecord } from "../runs/record-option.ts";
import { followReview, type ReportOptions } from "./follow.ts";

export const IF_OPEN = [
  { value: "continue", label: "Continue it, and leave the new topic for later" },
  { value: "end", label: "End it with its document, then start the new topic" },
  { value: "abandon", label: "Abandon it, then start the new topic" },
];

export interface StartReviewOptions extends ReportOptions, BudgetOptions {
  deep?: boolean;
  rounds?: number;
  type?: string;
  file?: string[];
  outputDir?: string;
  author?: string;
  reviewer?: string;
  ifOpen?: string;
}

/** A path as it was typed, counted from the run's folder. */
export function toRunPath(home: RunHome, command: Command, typed: string): string {
  const path = resolve(realpathSync(workingDir(command)), typed);
  const inside = relative(realpathSync(home.cwd), path).split(sep);
  return inside[0] === ".." ? path : inside.join("/") || ".";
}

export async function startReviewCommand(
  words: string[],
  options: StartReviewOptions,
  command: Command,
): Promise<void> {
  const home = await commandRunHome(command);
  await checkRecord(home, options);
  const { deep, rounds, type, author, reviewer, debug, file, outputDir } = options;
  const input = {
    ...{ topic: words.join(" "), deep, rounds, type, author, reviewer, debug, unattended: !canAsk() },
    files: file?.map((path) => toRunPath(home, command, path)),
    output_dir: outputDir === undefined ? undefined : toRunPath(home, command, outputDir),
  };
  for (;;) {
    const started = await startReview(home, input, budgetFromOptions(options)).catch((error: unknown) => {
      if (error instanceof TopicOpen) return error;
      throw error;
    });
    if (!(started instanceof TopicOpen)) {
      announce(home, started);
      return followReview(home, started.id, options);
    }
    const { id, status } = started.open.state;
    const choice = options.ifOpen ?? (await askAboutOpenReview(started.open));
    if (choice === "continue") {
      tell(`Continuing ${id}. The new topic was not started.`);
      if (status !== "running") continueReview(home, id, { debug }, budgetFromOptions(options));
      return followReview(home, id, options);
    }
    const closed = await (choice === "end" ? endReview : abandonReview)(home, id);
    const result = reviewResultSchema.safeParse(closed.result).data;
    if (!result) throw new UserError(`Review ${id} could not be closed. ${closed.error ?? ""}`);
    tell(result.artifact_path ? `Ended ${id}: ${result.artifact_path}` : `Abandoned ${id}.`);
  }
}

function announce(home: RunHome, { id }: RunState): void {
  const { type, max_rounds } = reviewStatus(home, id).review;
  tell(`Review ${id}: ${type ? `${type}, ` : ""}at most ${count(max_rounds, "round")}.`);
}

async function askAboutOpenReview({ state }: ReviewStatus): Promise<string> {
  const text = `The review "${state.title}" (${state.id}) is still open.`;
  const answer = canAsk() ? await askRunQuestion({ id: "open", text, choices: IF_OPEN }) : undefined;
  if (answer) return answer.choice;
  throw new UserError(
    [
      `${text} Run this again with one of:`,
      ...IF_OPEN.map(({ value, label }) => `  --if-open ${value.padEnd(8)}  ${label}`),
    ].join("\n"),
  );
}

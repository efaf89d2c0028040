import type { Budget } from "@whytrail/engine";
import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../command.ts";

export interface BudgetOptions {
  maxMinutes?: number | undefined;
  maxTokens?: number | undefined;
  maxCost?: number | undefined;
}

function amount(value: string): number {
  if (/^\d{0,9}\.?\d{1,9}$/.test(value) && Number(value) > 0) return Number(value);
  throw new InvalidArgumentError("Give a number above 0, such as 5 or 0.5.");
}

export function withBudgetOptions(command: Command): Command {
  return command
    .option("--max-minutes <n>", "stop after this much working time", amount)
    .option("--max-tokens <n>", "make no call once agents have reported this many tokens", wholeNumber(1))
    .option("--max-cost <usd>", "make no call once agents have reported this cost", amount);
}

export function budgetFromOptions({ maxMinutes, maxTokens, maxCost }: BudgetOptions): Budget {
  return { minutes: maxMinutes, tokens: maxTokens, cost_usd: maxCost };
}

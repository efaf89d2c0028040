import { BadArguments } from "@whytrail/system";
import { type Budget, budgetSchema, type RunState } from "./storage/schema.ts";

type Spending = Pick<RunState, "usage" | "elapsed_ms" | "budget">;

const MINUTE = 60_000;

function spent({ usage, elapsed_ms }: Spending): Record<keyof Budget, number> {
  const tokens = usage.input_tokens + usage.output_tokens;
  return { minutes: elapsed_ms / MINUTE, tokens, cost_usd: usage.cost_usd ?? 0 };
}

const MEASURES = ["minutes", "tokens", "cost_usd"] as const;

export function describeLimit(measure: keyof Budget, limit: number): string {
  const amount = Number(limit.toFixed(4));
  const unit = amount === 1 ? measure.slice(0, -1) : measure;
  return `Its budget of ${measure === "cost_usd" ? `$${amount}` : `${amount} ${unit}`} is spent.`;
}

/** Why no further call may be made, if that is so. */
export function whyOverBudget(state: Spending): string | undefined {
  const used = spent(state);
  const measure = MEASURES.find((name) => used[name] >= (state.budget[name] ?? Number.POSITIVE_INFINITY));
  return measure && describeLimit(measure, state.budget[measure] ?? 0);
}

export function millisecondsLeft({ budget, elapsed_ms }: Spending): number | undefined {
  return budget.minutes === undefined ? undefined : Math.max(0, budget.minutes * MINUTE - elapsed_ms);
}

/** The limits of `wanted`, and those of `base` where it names none. */
export function withLimits(base: Budget, wanted: Budget): Budget {
  if (!budgetSchema.safeParse(wanted).success)
    throw new BadArguments("Each limit of a budget must be above 0.");
  return Object.fromEntries(MEASURES.map((name) => [name, wanted[name] ?? base[name]]));
}

/** Limits that allow `allowance` on top of what has been spent. */
export function renewedBudget(state: Spending, allowance: Budget): Budget {
  const used = spent(state);
  return Object.fromEntries(MEASURES.map((name) => [name, allowance[name] && used[name] + allowance[name]]));
}

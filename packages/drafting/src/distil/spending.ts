import type { Usage } from "@whytrail/agents";
import { type Budget, describeLimit } from "@whytrail/engine";

const MINUTE = 60_000;

/** What a series of calls has cost, against its budget. */
export class Spending {
  readonly total = { calls: 0, tokens: 0, cost_usd: 0 };
  readonly #budget: Budget;
  readonly #started = Date.now();
  #isCostUnknown = false;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  get millisecondsLeft(): number {
    return Math.ceil(
      (this.#budget.minutes ?? Number.POSITIVE_INFINITY) * MINUTE - (Date.now() - this.#started),
    );
  }

  /** `estimate` stands in for the tokens of an agent that reports none, so that its budget holds too. */
  add({ input = 0, output = 0, costUsd }: Usage, estimate: number): void {
    this.total.calls++;
    this.total.tokens += input + output || estimate;
    this.total.cost_usd += costUsd ?? 0;
    this.#isCostUnknown = costUsd === undefined;
  }

  /** Why a call of about `estimate` tokens may not be made. It is expected to cost at least the average so far. */
  whyNoCall(estimate: number): string | undefined {
    const { minutes, tokens, cost_usd } = this.#budget;
    const average = (sum: number): number => sum / (this.total.calls || 1);
    if (minutes && this.millisecondsLeft <= 0) return describeLimit("minutes", minutes);
    if (tokens && this.total.tokens + Math.max(estimate, average(this.total.tokens)) > tokens)
      return `Another call would pass the budget of ${tokens} tokens.`;
    if (!cost_usd) return undefined;
    if (this.#isCostUnknown)
      return "The agent reported no cost, so --max-cost cannot be kept. Use --max-tokens.";
    const isOver = this.total.cost_usd + average(this.total.cost_usd) > cost_usd;
    return isOver ? `Another call would pass the budget of $${cost_usd}.` : undefined;
  }
}

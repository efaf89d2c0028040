import { isOpenMustFix, itemsOf } from "./items.ts";
import type { Outcome, Review } from "./schema.ts";

const QUIET_ROUNDS = 2;

/** Why the review ends after the round that was just finished, if it does. */
export function stopReason({
  rounds,
  max_rounds,
  sitting,
}: Pick<Review, "rounds" | "max_rounds" | "sitting">): Outcome | undefined {
  if (rounds.at(-1)?.reviewer.verdict === "APPROVE") return "approved";
  if (rounds.length >= max_rounds) return "max-rounds";
  const recent = rounds.slice(sitting.rounds).slice(-QUIET_ROUNDS);
  const isQuiet =
    recent.length === QUIET_ROUNDS && recent.every(({ reviewer }) => reviewer.points.length === 0);
  return isQuiet && !itemsOf(rounds).some(isOpenMustFix) ? "converged" : undefined;
}

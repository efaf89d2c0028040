import type { RunDecision } from "@whytrail/engine";
import type { PlanSide } from "./plan.ts";
import type { DebateRound, DebateTurn } from "./schema.ts";

/** A usable turn, with its place in the debate and what it said under its round's label. */
export type UsableTurn = DebateTurn & Omit<DebateRound, "turns"> & { said: string };

export const roundName = ({ round, closing }: { round: number; closing?: boolean | undefined }): string =>
  closing ? `Closing ruling on round ${round}` : `Round ${round}`;

export function usableTurns(rounds: readonly DebateRound[]): UsableTurn[] {
  return rounds.flatMap(({ turns, ...round }) =>
    turns.filter(({ parsed }) => parsed).map((turn) => ({ ...turn, ...round, said: turn[round.kind] ?? "" })),
  );
}

export interface LatestPlan {
  side: PlanSide;
  proposal: string;
  /** The responses that came after it, oldest first. */
  amendments: string[];
  /** From the architect's last turn alone, since an earlier one may describe a plan that was dropped. */
  decision: RunDecision | undefined;
}

/** The latest proposal of each side that has one. */
export function latestPlans(rounds: readonly DebateRound[]): LatestPlan[] {
  const plans = new Map<PlanSide, LatestPlan>();
  for (const { kind, side, said, decision } of usableTurns(rounds)) {
    const plan = plans.get(side);
    if (kind === "propose") plans.set(side, { side, proposal: said, amendments: [], decision });
    if (kind === "respond" && plan)
      plans.set(side, { ...plan, amendments: [...plan.amendments, said], decision });
  }
  return [...plans.values()];
}

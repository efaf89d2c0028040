import type { RoundKind, Side } from "./plan.ts";
import type { DebateRound, DebateTurn } from "./schema.ts";

/** A usable turn, with its place in the debate and what it said under its round's label. */
export type Speech = DebateTurn & { round: number; kind: RoundKind; said: string };

export function speechesOf(rounds: readonly DebateRound[]): Speech[] {
  return rounds.flatMap(({ round, kind, turns }) =>
    turns.filter(({ parsed }) => parsed).map((turn) => ({ ...turn, round, kind, said: turn[kind] ?? "" })),
  );
}

export interface StandingPlan {
  side: Side;
  proposal: string;
  /** The responses that came after it, oldest first. */
  amendments: string[];
}

/** The latest proposal of each side that has one. */
export function standingPlans(rounds: readonly DebateRound[]): StandingPlan[] {
  const plans = new Map<Side, StandingPlan>();
  for (const { kind, side, said } of speechesOf(rounds)) {
    if (kind === "propose") plans.set(side, { side, proposal: said, amendments: [] });
    if (kind === "respond") plans.get(side)?.amendments.push(said);
  }
  return [...plans.values()];
}

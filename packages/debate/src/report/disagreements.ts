import { riskKey, risksIn } from "../reply/risks.ts";
import type { DebateRound, Disagreement } from "../schema.ts";
import { usableTurns } from "../usable-turns.ts";

/** Each risk that a challenger raised against a side, once, and what became of it. */
export function listDisagreements(rounds: readonly DebateRound[]): Disagreement[] {
  const speeches = usableTurns(rounds);
  const found = new Map<string, Disagreement>();
  for (const [at, { round, kind, side, agent, said, concedes }] of speeches.entries()) {
    if (kind !== "challenge" || concedes) continue;
    const later = speeches.slice(at + 1).filter((speech) => speech.side === side);
    const isAnswered = later.some((speech) => speech.kind !== "challenge");
    const state = later.some((speech) => speech.concedes)
      ? "settled"
      : isAnswered
        ? "answered"
        : "unanswered";
    for (const text of risksIn(said))
      found.set(`${side} ${riskKey(text)}`, { text, round, side, agent, state });
  }
  return [...found.values()];
}

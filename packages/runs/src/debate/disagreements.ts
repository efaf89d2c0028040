import { risksIn } from "./risks.ts";
import type { DebateRound, Disagreement } from "./schema.ts";
import { speechesOf } from "./speeches.ts";

const OPENNESS = ["settled", "answered", "unanswered"];

/** Each risk that a challenger raised, once, and what became of it. */
export function disagreementsOf(rounds: readonly DebateRound[]): Disagreement[] {
  const speeches = speechesOf(rounds);
  const found = new Map<string, Disagreement>();
  for (const { round, kind, side, agent, said, concedes: hasConceded } of speeches) {
    if (kind !== "challenge" || hasConceded) continue;
    const later = speeches.filter((speech) => speech.side === side && speech.round > round);
    const isAnswered = later.some((speech) => speech.kind === "respond");
    const state = later.some((speech) => speech.concedes)
      ? "settled"
      : isAnswered
        ? "answered"
        : "unanswered";
    for (const text of risksIn(said)) {
      const key = text
        .toLowerCase()
        .replace(/[\p{P}\s`]+/gu, " ")
        .trim();
      // Raised against both plans, a risk is as open as it is for either.
      if (OPENNESS.indexOf(state) >= OPENNESS.indexOf(found.get(key)?.state ?? "settled"))
        found.set(key, { text, round, side, agent, state });
    }
  }
  return [...found.values()];
}

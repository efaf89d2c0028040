import type { Remark } from "../schema.ts";
import { roundName, type UsableTurn } from "../usable-turns.ts";

const NOUNS = { propose: "proposal", challenge: "challenge", respond: "response" };

/** The debate so far, by title. It names no agent, so that a critic cannot tell whose plan it judges. */
export function debateTranscript(
  speeches: readonly UsableTurn[],
  remarks: readonly Remark[],
  isFullstack: boolean,
): Record<string, string> {
  const spoken = speeches.map((speech) => {
    const { round, kind, closing, side, said, notes, concedes, decision } = speech;
    const isLatest = speech === speeches.findLast((other) => other.side === side && other.decision);
    const lines = [
      said,
      notes && `(Its notes: ${notes})`,
      concedes && "(It found nothing critical.)",
      isLatest && `(Its decision: ${JSON.stringify(decision)})`,
    ];
    const title = `${roundName(speech)}${closing ? "" : `: ${NOUNS[kind]}`}${isFullstack ? `, ${side} plan` : ""}`;
    return { round, title, text: lines.filter(Boolean).join("\n") };
  });
  const added = remarks.map(({ after, text }) => ({
    round: after,
    title: `The user's remark after round ${after}`,
    text,
  }));
  const parts = [...spoken, ...added].sort((a, b) => a.round - b.round);
  return Object.fromEntries(parts.map(({ title, text }) => [title, text]));
}

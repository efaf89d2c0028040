import { type Findings, SHORTEST_REASON, wording } from "@whytrail/history/extract";
import type { Inference } from "./inference.ts";

/** So much of a reason's words must stand in another for it to be that one, reworded. */
const SHARED = 0.8;
const FILLER = /^(?:an?|the|is|are|was|were|be|it|its|this|that|of|to|by|in|on|for|and|so|as|because|since)$/;
const NEGATION = /\b(?:no|not|never|without|cannot)\b|n['’]t|[不没无未]/i;

/** Chinese has no spaces, so each of its characters is a word. */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return words
    .filter((word) => !FILLER.test(word))
    .map((word) => word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, "").replace(/([a-z])\1$/, "$1"));
}

function retells(reason: string, told: string): boolean {
  if (wording(reason).length < SHORTEST_REASON || (NEGATION.test(reason) && !NEGATION.test(told)))
    return false;
  const [words, known] = [wordsOf(reason), new Set(wordsOf(told))];
  // A figure is often all that a reason has to tell.
  if (words.some((word) => /\d/.test(word) && !known.has(word))) return false;
  return words.filter((word) => known.has(word)).length >= words.length * SHARED;
}

/**
 * The entry will hold what is `known` too, from the message and the notes, so a model does not give one of those
 * reasons again. Its decision or bug is left out when it then adds nothing.
 */
export function withoutRetold(
  inference: Inference,
  message: string,
  known: readonly Pick<Findings, "decisions" | "bugs">[],
): Inference {
  const decided = known.flatMap(({ decisions }) =>
    decisions.map(({ title, rationale }) => `${title} ${rationale}`),
  );
  const causes = known.flatMap(({ bugs }) => bugs.map(({ root_cause }) => root_cause));
  const said = new Set(wordsOf([message, ...decided].join(" ")));
  const decisions = inference.decisions.flatMap((decision) => {
    const { title, rationale, rejected_alternatives = [], tradeoffs = [] } = decision;
    if (![...decided, ...causes].some((told) => retells(rationale, told))) return decision;
    const isNew = wordsOf(title).some((word) => !said.has(word));
    return isNew || rejected_alternatives.length + tradeoffs.length > 0 ? { ...decision, rationale: "" } : [];
  });
  const bugs = inference.bugs.flatMap((bug) => {
    if (!causes.some((told) => retells(bug.root_cause, told))) return bug;
    return bug.lesson ? { ...bug, root_cause: "" } : [];
  });
  return { decisions, bugs };
}

import { type Findings, SHORTEST_REASON, wording } from "@whytrail/extract";
import type { Inference } from "./inference.ts";

/** Chinese has no spaces, so each of its characters is a word. */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, "").replace(/([a-z])\1$/, "$1"));
}

/** One new word may be a figure or a "not", so only a reason with none is a repeat. */
function retells(reason: string, told: string): boolean {
  const known = new Set(wordsOf(told));
  return wording(reason).length >= SHORTEST_REASON && wordsOf(reason).every((word) => known.has(word));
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

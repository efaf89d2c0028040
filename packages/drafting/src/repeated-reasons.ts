import { comparableText, type Findings, SHORTEST_REASON } from "@whytrail/extract";
import type { Inference } from "./inference.ts";

/** Chinese has no spaces, so each of its characters is a word. */
function wordStems(text: string): string[] {
  const words = text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, "").replace(/([a-z])\1$/, "$1"));
}

/** One new word may be a figure or a "not", so only a reason with none is a repeat. */
function repeatsReason(reason: string, told: string): boolean {
  const known = new Set(wordStems(told));
  return (
    comparableText(reason).length >= SHORTEST_REASON && wordStems(reason).every((word) => known.has(word))
  );
}

/**
 * Drops the model's reasons that repeat one in `known`, which the entry gets anyway from the message and the notes. A
 * decision or bug that then adds nothing is left out.
 */
export function withoutRepeatedReasons(
  inference: Inference,
  message: string,
  known: readonly Pick<Findings, "decisions" | "bugs">[],
): Inference {
  const decided = known.flatMap(({ decisions }) =>
    decisions.map(({ title, rationale }) => `${title} ${rationale}`),
  );
  const causes = known.flatMap(({ bugs }) => bugs.map(({ root_cause }) => root_cause));
  const said = new Set(wordStems([message, ...decided].join(" ")));
  const decisions = inference.decisions.flatMap((decision) => {
    const { title, rationale, rejected_alternatives = [], tradeoffs = [] } = decision;
    if (![...decided, ...causes].some((told) => repeatsReason(rationale, told))) return decision;
    const isNew = wordStems(title).some((word) => !said.has(word));
    return isNew || rejected_alternatives.length + tradeoffs.length > 0 ? { ...decision, rationale: "" } : [];
  });
  const bugs = inference.bugs.flatMap((bug) => {
    if (!causes.some((told) => repeatsReason(bug.root_cause, told))) return bug;
    return bug.lesson ? { ...bug, root_cause: "" } : [];
  });
  return { decisions, bugs };
}

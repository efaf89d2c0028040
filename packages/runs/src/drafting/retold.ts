import { extractMessage } from "@whytrail/history/extract";
import type { Inference } from "./inference.ts";

/** A shorter reason, such as "simpler", may well be given for two different things. */
const SHORTEST_REASON = 10;

/** Letters and digits alone, so that wrapping, capitals and a joining word make no difference. */
const wording = (text: string): string =>
  text.toLowerCase().replace(/\b(?:because|since)\b|因为|[^\p{L}\p{N}]/gu, "");

/**
 * The hook archives the message's reasons too, so a model's decision does not give one of them again. It is left out
 * when it then adds nothing to the message.
 */
export function withoutRetold(inference: Inference, message: string): Inference {
  const told = extractMessage(message).decisions.map(({ title, rationale }) => wording(title + rationale));
  const all = wording(message);
  const decisions = inference.decisions.flatMap((decision) => {
    const { title, rationale, rejected_alternatives = [], tradeoffs = [] } = decision;
    const reason = wording(rationale);
    if (reason.length < SHORTEST_REASON || !told.some((text) => text.includes(reason))) return decision;
    const isNew = title.split(/\s+/).some((word) => !all.includes(wording(word)));
    return isNew || rejected_alternatives.length + tradeoffs.length > 0 ? { ...decision, rationale: "" } : [];
  });
  return { ...inference, decisions };
}

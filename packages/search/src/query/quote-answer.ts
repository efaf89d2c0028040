import { sentences } from "@whytrail/extract";
import { createTokeniser } from "../text/tokens.ts";
import type { Answer, FoundEntry } from "../types.ts";
import type { CompiledQuery } from "./compile.ts";
import type { QueryHits } from "./hits.ts";

/** A recorded reason, and the words that say what it is the reason for. */
interface Reason {
  text: string;
  about: string;
  from: Pick<Answer, "decision" | "rejected" | "bug">;
}

/** The sentence of the entry's reasons that best gives the reason for what was asked. */
export function quoteAnswer(entry: FoundEntry, query: CompiledQuery, hits: QueryHits): Answer | undefined {
  const tokenise = createTokeniser(() => {});
  const shared = (text: string): number => {
    const tokens = ` ${tokenise(text)}`;
    return hits.hits.filter(({ needles }) => needles.some((needle) => tokens.includes(needle))).length;
  };
  const fit = ({ text, about, from }: Reason): number =>
    shared(`${about} ${text}`) + (from.rejected && query.asksWhyNot ? shared(from.rejected) : 0);
  const [best] = reasonsOf(entry).sort((a, b) => fit(b) - fit(a));
  const [sentence] = sentences(best?.text ?? "");
  return best && sentence ? { context_id: entry.context_id, sentence, ...best.from } : undefined;
}

function reasonsOf({ decisions, bugs }: FoundEntry): Reason[] {
  return [
    ...decisions.flatMap((decision) => [
      { text: decision.rationale, about: decision.title, from: { decision } },
      ...decision.rejected_alternatives.map(({ option, reason }) => ({
        text: reason || decision.rationale,
        about: option,
        from: { decision, rejected: option },
      })),
    ]),
    ...bugs.map((bug) => ({ text: bug.root_cause, about: bug.symptom, from: { bug } })),
  ].filter(({ text }) => text.trim() !== "");
}

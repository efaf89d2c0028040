import { givesReason, sentences } from "@whytrail/extract";
import { createTokeniser } from "../text/tokens.ts";
import type { Answer, FoundEntry } from "../types.ts";
import type { CompiledQuery } from "./compile.ts";
import type { QueryHits } from "./hits.ts";
import { sum } from "./score.ts";

/** A recorded reason, and the words that say what it is the reason for. */
interface Reason {
  text: string;
  about: string;
  from: Pick<Answer, "decision" | "rejected" | "bug">;
}

/** No more of an entry is read. */
const MAX_REASONS = 200;
const MAX_CHARACTERS = 4000;
/** Against 1 for having all of the query: what a sentence gains when it is worded as a reason, as with "because". */
const WORDED_AS_REASON = 0.5;
/** Of two reasons that fit about equally, the one that still holds. */
const STILL_HOLDS = 0.02;
/** A sentence that starts so cannot be understood without the one before it. */
const POINTS_BACK =
  /^(?:(?:this|that|it|they|these|those|otherwise|so|but|however|thus|therefore|hence|instead|doing so)\b|这|否则|所以|因此|但)/i;

/** The sentence of the entry's reasons that best gives the reason for what was asked. */
export function quoteAnswer(
  entry: FoundEntry,
  { asksWhyNot }: CompiledQuery,
  queryHits: QueryHits,
): Omit<Answer, "trail"> | undefined {
  const shareIn = shareFinder(queryHits);
  const best = mostBy(reasonsOf(entry).slice(0, MAX_REASONS), ({ text, about, from }) => {
    const holds = (from.decision?.status ?? "active") === "active" ? STILL_HOLDS : 0;
    if (from.rejected === undefined) return shareIn(`${about}\n${text}`) + holds;
    // Its decision's title only tells apart two decisions that turned down the same option.
    const named = shareIn(about);
    return asksWhyNot && named > 0
      ? 1 + named + shareIn(`${from.decision?.title}\n${text}`) / 2 + holds
      : shareIn(`${about}\n${text}`) + holds;
  });
  if (!best) return undefined;
  const all = sentences(best.text.slice(0, MAX_CHARACTERS));
  const quotes = all.map((own, at) => ({ own, quote: withItsContext(best.text, own, all[at - 1]) }));
  const worth = ({ own, quote }: { own: string; quote: string }): number =>
    shareIn(quote) + (givesReason(own, "comment") ? WORDED_AS_REASON : 0);
  const sentence = (all.length > 1 && mostBy(quotes, worth)?.quote) || best.text.trim();
  return { context_id: entry.context_id, sentence, ...best.from };
}

function reasonsOf({ decisions, bugs }: FoundEntry): Reason[] {
  return [
    ...decisions.flatMap((decision) => [
      { text: decision.rationale, about: decision.title, from: { decision } },
      ...decision.rejected_alternatives.map(({ option, reason }) =>
        // The reason for the choice must not be passed off as one that was given against the option.
        reason.trim()
          ? { text: reason, about: option, from: { decision, rejected: option } }
          : { text: decision.rationale, about: `${decision.title}\n${option}`, from: { decision } },
      ),
    ]),
    ...bugs.map((bug) => ({ text: bug.root_cause, about: bug.symptom, from: { bug } })),
  ].filter(({ text }) => text.trim() !== "");
}

/** Makes the function that says, from 0 to 1, how much of the query a text has. */
function shareFinder({ hits, values }: QueryHits): (text: string) => number {
  const tokenise = createTokeniser(() => {});
  return (text) => {
    const tokens = ` ${tokenise(text.slice(0, MAX_CHARACTERS))}`;
    const best = values.map(() => 0);
    for (const { needles, worth, isHint } of hits) {
      if (isHint || !needles.some((needle) => tokens.includes(needle))) continue;
      for (const { unit, value } of worth) best[unit] = Math.max(best[unit] ?? 0, value);
    }
    return sum(best) / (sum(values) || 1);
  };
}

/** Two sentences are quoted together only if nothing stood between them. */
function withItsContext(text: string, sentence: string, before: string | undefined): string {
  const pairs = before && POINTS_BACK.test(sentence) ? [`${before} ${sentence}`, before + sentence] : [];
  return pairs.find((pair) => text.replace(/\s+/g, " ").includes(pair)) ?? sentence;
}

/** Of equals, the first. */
function mostBy<T>(items: T[], worth: (item: T) => number): T | undefined {
  const worths = items.map(worth);
  return items[worths.indexOf(Math.max(...worths))];
}

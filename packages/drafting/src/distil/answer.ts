import type { Bug, ContextEntry, Decision } from "@whytrail/history";
import { lettersAndDigits, oneLine } from "@whytrail/system/wording";
import * as z from "zod/mini";

const MAX_DECISIONS = 5;
const MAX_BUGS = 3;
const MAX_OPTIONS = 5;
const MAX_TITLE = 200;
const MAX_QUOTE = 1000;
/** A few words are found in any conversation. In UTF-8 bytes, so that a Chinese character counts as three. */
const SHORTEST_QUOTE = 20;
const SENTENCE_END = /[.!?](?=[*_`"')\]]*(?:\s|$))|[。！？\n]/g;

const quote = z._default(z.string(), "");

export const answerSchema = z.object({
  decisions: z.array(
    z.object({
      title: z.string(),
      quote,
      rejected: z._default(z.array(z.object({ option: z.string(), quote })), []),
    }),
  ),
  bugs: z._default(z.array(z.object({ symptom: z.string(), quote })), []),
});

export type Answer = z.infer<typeof answerSchema>;

/**
 * The whole sentences of `prose` that hold `quoted`, whatever their spacing and Markdown. Whole, because a part may
 * have left out a "not".
 */
export function findQuote(prose: string, quoted: string): string | undefined {
  if (Buffer.byteLength(lettersAndDigits(quoted)) < SHORTEST_QUOTE) return undefined;
  const plain = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const kept = /[^\s*`]/g;
  const places = Array.from(prose.matchAll(kept), ({ index }) => index);
  const wanted = plain(quoted.match(kept)?.join("") ?? "");
  const at = plain(prose.match(kept)?.join("") ?? "").indexOf(wanted);
  const [first, last] = [places[at], places[at + wanted.length - 1]];
  if (first === undefined || last === undefined) return undefined;
  const ends = Array.from(prose.matchAll(SENTENCE_END), ({ index }) => index + 1);
  const sentences = prose.slice(
    ends.findLast((end) => end <= first) ?? 0,
    ends.find((end) => end > last),
  );
  const text = sentences
    .replaceAll("**", "")
    .replace(/^\s*(?:[-*>]|#+|\d+\.)\s/, "")
    .replace(/\s+/g, " ")
    .trim();
  return text.length <= MAX_QUOTE ? text : undefined;
}

/** The answer's findings whose quote is in `prose`. The model words only the titles: each reason is the quote. */
export function provenFindings(
  answer: Answer,
  prose: string,
  conversation: Decision["conversation"],
): Pick<ContextEntry, "decisions" | "bugs"> & { unproven: number } {
  let unproven = 0;
  const prove = (name: string, quoted: string): string => {
    const found = lettersAndDigits(name) && findQuote(prose, quoted);
    if (!found) unproven++;
    return found ?? "";
  };
  const origin = { source: "model", conversation } as const;
  const decisions = answer.decisions
    .slice(0, MAX_DECISIONS)
    .flatMap(({ title, quote, rejected }): Decision[] => {
      const rationale = quote || rejected.length === 0 ? prove(title, quote) : "";
      const rejected_alternatives = rejected
        .slice(0, MAX_OPTIONS)
        .map(({ option, quote }) => ({ option: oneLine(option, MAX_TITLE), reason: prove(option, quote) }))
        .filter(({ reason }) => reason);
      if (!lettersAndDigits(title) || (!rationale && rejected_alternatives.length === 0)) return [];
      const rest = { tradeoffs: [], assumptions: [], rejected_alternatives, side_effects: [] };
      return [{ title: oneLine(title, MAX_TITLE), rationale, ...rest, ...origin }];
    });
  const bugs = answer.bugs.slice(0, MAX_BUGS).flatMap(({ symptom, quote }): Bug[] => {
    const root_cause = prove(symptom, quote);
    return root_cause
      ? [{ symptom: oneLine(symptom, MAX_TITLE), root_cause, fix: "", lesson: "", ...origin }]
      : [];
  });
  return { decisions, bugs, unproven };
}

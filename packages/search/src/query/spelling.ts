import type { Db } from "../db/open.ts";
import { editDistance } from "../text/edit-distance.ts";
import type { QueryUnit, Term } from "../text/parse-query.ts";
import { VAGUE_WORDS } from "../text/stop-words.ts";
import { stem } from "../text/tokens.ts";
import type { Wording } from "../text/wordings.ts";
import type { Correction } from "../types.ts";

const MAX_GUESSED = 16;
const MIN_PART = 3;
/** Words that share so long a start are often related, as "scaffold" and "scaffolding" are. */
const MIN_ROOT = 5;
const MAX_RELATIVES = 8;
const TWO_MISTAKES_FROM = 9;

/** Whether some entry has all of these terms. */
export type TermTester = (...terms: Term[]) => boolean;

type Guess = Correction & Pick<Wording, "term" | "covers">;

/** Spellings that only the index can suggest: `sourcemap` as two words, related words, and the word that a mistyped one is near. */
export function suggestWordings(
  db: Db,
  units: QueryUnit[],
  known: Wording[],
  exists: TermTester,
): { wordings: Wording[]; corrections: Correction[] } {
  const wordings: Wording[] = [];
  const guesses: Guess[] = [];
  const stemOf = db.$client.prepare<[string], string>("select stem from words where word = ?").pluck();
  const longerStems = db.$client
    .prepare<[string, string, string], string>(
      `select distinct stem from words where word between ? and ? and stem != ? limit ${MAX_RELATIVES}`,
    )
    .pluck();
  for (const [at, { text, key, kind, term }] of units.slice(0, MAX_GUESSED).entries()) {
    if (kind !== "word" || !/^[a-z]{5,32}$/.test(text) || VAGUE_WORDS.has(text)) continue;
    const own = known.filter(({ covers, role }) => covers.includes(at) && role !== "hint");
    if (own.length === 0) continue;
    const relatives = key.length >= MIN_ROOT ? longerStems.all(key, `${key}{`, key) : [];
    const splits: Term = [];
    for (let cut = MIN_PART; cut <= text.length - MIN_PART; cut++) {
      const start = stemOf.get(text.slice(0, cut));
      if (start && start !== key && cut >= MIN_ROOT) relatives.push(start);
      const phrase = start && { tokens: [start, stem(text.slice(cut))] };
      if (phrase && term.length === 1 && exists([phrase])) splits.push(phrase);
    }
    if (relatives.length > 0) {
      wordings.push({
        term: relatives.map((other) => ({ tokens: [other] })),
        covers: [at],
        weight: 0.5,
        role: "hint",
      });
    }
    if (splits.length > 0) wordings.push({ term: splits, covers: [at], weight: 0.9, role: "other" });
    else if (own.length === 1 && !exists(term)) {
      const near = nearWords(db, text).filter((word) => exists([{ tokens: [stem(word)] }]));
      for (const meant of near.slice(0, 2))
        guesses.push({ typed: text, meant, term: [{ tokens: [stem(meant)] }], covers: [at] });
    }
  }
  const context = [...known.filter(({ role }) => role === "typed"), ...guesses].filter(({ covers }) =>
    covers.some((at) => !VAGUE_WORDS.has(units[at]?.text ?? "")),
  );
  // A word that no entry has may be a real one. It is a mistake only if its correction fits with the query's other words.
  const fitting = guesses.filter(({ term, covers }) => {
    const others = context.filter((other) => other.covers[0] !== covers[0]).flatMap((other) => other.term);
    return others.length === 0 || exists(term, others);
  });
  for (const { term, covers } of fitting) wordings.push({ term, covers, weight: 0.7, role: "other" });
  return { wordings, corrections: fitting.map(({ typed, meant }) => ({ typed, meant })) };
}

/** The nearest words, one for each stem. The first letter is taken as right, which keeps the search short. */
function nearWords(db: Db, typed: string): string[] {
  const allowed = typed.length >= TWO_MISTAKES_FROM ? 2 : 1;
  const letters = new Set(typed);
  const near = db.$client
    .prepare<[string, string, number, number], string>(
      "select word from words where word between ? and ? and abs(length(word) - ?) <= ?",
    )
    .pluck()
    .all(typed.charAt(0), `${typed.charAt(0)}{`, typed.length, allowed)
    .filter((word) => [...word].filter((letter) => !letters.has(letter)).length <= allowed)
    .map((word) => ({ word, distance: editDistance(typed, word) }));
  const least = near.reduce((least, { distance }) => Math.min(least, distance), allowed);
  const nearest = near.filter(({ distance }) => distance === least);
  return [...new Map(nearest.map(({ word }) => [stem(word), word])).values()];
}

import { type ParsedQuery, type QueryUnit, type Term, toTerm } from "./parse-query.ts";
import { CJK_VAGUE, STOP_WORDS } from "./stop-words.ts";
import { synonymsAtStart } from "./synonyms/lookup.ts";
import { findWords, stem } from "./tokens.ts";

/** One way in which an entry may say a part of the query. */
export interface Wording {
  term: Term;
  /** Which of the query's units it stands for. */
  covers: number[];
  weight: number;
  /** A hint raises an entry that matches otherwise, and makes no match by itself. */
  role: "typed" | "other" | "hint";
}

/** A query with more units than this is a pasted text, and gets no synonyms or other wordings. */
const MAX_EXPANDED = 48;
const MAX_SYNONYM_UNITS = 6;

const plain = (...tokens: string[]): Term => [{ tokens }];
const range = (from: number, length: number): number[] => Array.from({ length }, (_, at) => from + at);

export function findWordings(query: ParsedQuery): Wording[] {
  const { units } = query;
  const typed = typedWordings(query);
  if (units.length > MAX_EXPANDED) return typed;
  const isAsked = new Set(typed.flatMap(({ covers }) => covers));
  const others = units
    .flatMap((_, at) => [...synonyms(units, at), ...joined(units, at), ...fragments(units, at)])
    .map((wording) => ({ ...wording, covers: wording.covers.filter((at) => isAsked.has(at)) }))
    .filter(({ covers }) => covers.length > 0);
  return [...typed, ...others];
}

/** What was typed twice counts once. */
function typedWordings({ units, optional, required }: ParsedQuery): Wording[] {
  const spelled = units.map(({ term }) => JSON.stringify(term));
  return [...required, ...optional].map((term) => {
    const own = spelled.indexOf(JSON.stringify(term));
    const characters = [...(term[0]?.tokens[0] ?? "")];
    const start = (): number =>
      units.findIndex((_, at) => characters.every((key, n) => units[at + n]?.key === key));
    if (own >= 0) return { term, covers: [own], weight: 1, role: "typed" };
    // A pair with a particle in it is seldom a word.
    const weight = characters.some((character) => CJK_VAGUE.test(character)) ? 0.5 : 1;
    return { term, covers: range(start(), characters.length), weight, role: "typed" };
  });
}

function synonyms(units: QueryUnit[], at: number): Wording[] {
  const keys = units.slice(at, at + MAX_SYNONYM_UNITS).map(({ key }) => key);
  const parts = units[at]?.key ? (units[at].term[0]?.tokens ?? []) : [];
  // `hot-reload` is one unit, and `hot reload` two.
  const asParts =
    parts.length > 1 ? synonymsAtStart(parts).filter(({ length }) => length === parts.length) : [];
  return [...synonymsAtStart(keys), ...asParts.map((synonym) => ({ ...synonym, length: 1 }))].map(
    ({ text, length, weight }) => ({
      term: toTerm(findWords(text), false),
      covers: range(at, length),
      weight,
      role: "other",
    }),
  );
}

/** "source map" as `sourcemap`, and "server side rendering" as `ssr`. */
function joined(units: QueryUnit[], at: number): Wording[] {
  const [first, second, third] = units
    .slice(at, at + 3)
    .map((unit) => (unit.kind === "character" ? "" : unit.text));
  if (!first || !second || units[at]?.kind !== "word") return [];
  const found: Wording[] = [
    {
      term: plain(stem(first + second)),
      covers: [at, at + 1],
      weight: 1,
      role: STOP_WORDS.has(second) ? "hint" : "other",
    },
  ];
  if (third && !STOP_WORDS.has(second) && !STOP_WORDS.has(third)) {
    const initials = first.charAt(0) + second.charAt(0) + third.charAt(0);
    if (!STOP_WORDS.has(initials))
      found.push({ term: plain(initials), covers: range(at, 3), weight: 0.5, role: "hint" });
  }
  return found;
}

/** A character apart from its pair, or a part of a compound. */
function fragments(units: QueryUnit[], at: number): Wording[] {
  const { kind, key, term } = units[at] as QueryUnit;
  const hint = (term: Term, weight: number): Wording => ({ term, covers: [at], weight, role: "hint" });
  if (kind === "character")
    return CJK_VAGUE.test(key) ? [] : [hint([{ tokens: [key], unfinished: key }], 0.75)];
  if (kind === "stop" || !key) return [];
  const tokens = term[0]?.tokens ?? [];
  if (tokens.length < 2) return [];
  const parts = tokens.filter((token) => token.length > 2 && !STOP_WORDS.has(token)).slice(0, 4);
  const role = units.length > 1 ? "other" : "hint";
  return parts.map((part) => ({ ...hint(plain(part), 0.5), role }));
}

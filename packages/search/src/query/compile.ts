import { sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries, words } from "../db/schema.ts";
import type { ParsedQuery, Phrase, Term } from "../text/parse-query.ts";
import { SAME_THING } from "../text/synonyms/lookup.ts";
import { findWordings, type Wording } from "../text/wordings.ts";
import type { Correction } from "../types.ts";
import { suggestWordings, type TermTester } from "./spelling.ts";

const MAX_COMPLETIONS = 16;
/** From this many entries on, a prefix of one or two letters is not completed. */
const LARGE_INDEX = 10_000;

/** One way to word a part of the query, in the forms that the index is searched with. */
export interface SearchTerm extends Omit<Wording, "term"> {
  /** In FTS5's syntax. Every token is quoted, so nothing that was typed is ever an operator. */
  expression: string;
  /** The same tokens as plain texts, which scoring looks for in an entry's stored tokens. */
  needles: string[];
}

export interface CompiledQuery extends Pick<ParsedQuery, "units" | "isQuestion" | "asksWhy" | "asksWhyNot"> {
  /** Selects the results. Empty when the query only excludes. */
  expression: string;
  excluded: string;
  /** Whether it quotes a phrase, which every result must have. */
  hasPhrase: boolean;
  terms: SearchTerm[];
  corrections: Correction[];
}

export function compileQuery(db: Db, query: ParsedQuery): CompiledQuery {
  const exists = termTester(db);
  const [first, ...more] = query.optional;
  // A query of one word that the index has is a look-up, so loose synonyms would only clutter the list.
  const least = first && more.length === 0 && exists(first) ? SAME_THING : 0;
  const known = findWordings(query).filter(
    ({ role, term, weight }) => role === "typed" || (weight >= least && (role === "hint" || exists(term))),
  );
  const { wordings, corrections } = suggestWordings(db, query.units, known, exists);
  const terms = [...known, ...wordings].map(({ term, ...rest }) => ({ ...rest, ...compileTerm(db, term) }));
  const compile = (term: Term): string => compileTerm(db, term).expression;
  const any = anyOf([...new Set(terms.filter(({ role }) => role !== "hint").map((each) => each.expression))]);
  const excluded = anyOf(query.excluded.map(compile));
  // Beside a quoted phrase, other words only affect the order.
  const positive = query.required.length > 0 ? query.required.map(compile).join(" AND ") : any;
  return {
    expression: positive && excluded ? `(${positive}) NOT ${excluded}` : positive,
    excluded,
    hasPhrase: query.required.length > 0,
    units: query.units,
    asksWhy: query.asksWhy,
    asksWhyNot: query.asksWhyNot,
    isQuestion: query.isQuestion,
    terms,
    corrections,
  };
}

export function compileTerm(db: Db, term: Term): Pick<SearchTerm, "expression" | "needles"> {
  const needles = term.flatMap((phrase) => spellings(db, phrase));
  const quoted = needles.map((needle) => `"${needle.trim()}"${needle.endsWith(" ") ? "" : "*"}`);
  return { expression: anyOf(quoted), needles };
}

function termTester(db: Db): TermTester {
  const first = db.$client.prepare("select 1 from entry_text where entry_text match ? limit 1");
  return (...terms) =>
    terms.every((term) => term.length > 0) &&
    first.get(terms.map((term) => compileTerm(db, term).expression).join(" AND ")) !== undefined;
}

/** One or two letters start a word in nearly every entry, and gathering them all would stall the typing. */
function isLarge(db: Db): boolean {
  return db.select({ id: entries.id }).from(entries).limit(1).offset(LARGE_INDEX).get() !== undefined;
}

function anyOf(expressions: string[]): string {
  return expressions.length > 0 ? `(${expressions.join(" OR ")})` : "";
}

/**
 * The index holds stems, and a stem may be shorter than what was typed so far: "deploym" starts "deployment", whose
 * stem is "deploy". So an unfinished word also stands for the stems of the known words that start with it.
 */
function spellings(db: Db, { tokens, unfinished }: Phrase): string[] {
  const endingIn = (last: string): string =>
    ` ${[...tokens.slice(0, -1), last].join(" ").replaceAll('"', "")} `;
  const own = tokens.at(-1) ?? "";
  if (unfinished === undefined) return [endingIn(own)];
  if (unfinished === own && !/^[a-z]/.test(own) && !/^\d{1,2}$/.test(own)) return [endingIn(own).trimEnd()];
  if (/^[a-z0-9]{1,2}$/.test(unfinished) && isLarge(db)) return [endingIn(own)];
  const completions = db
    .selectDistinct({ stem: words.stem })
    .from(words)
    .where(
      sql`word between ${unfinished} and ${`${unfinished}{`} and substr(stem, 1, ${unfinished.length}) != ${unfinished}`,
    )
    .limit(MAX_COMPLETIONS)
    .all();
  const stems = new Set(
    [own, ...completions.map(({ stem }) => stem)].filter((stem) => !stem.startsWith(unfinished)),
  );
  return [endingIn(unfinished).trimEnd(), ...[...stems].map(endingIn)];
}

import { sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries, words } from "../db/schema.ts";
import type { ParsedQuery, Phrase, Term } from "../text/parse-query.ts";

const MAX_COMPLETIONS = 16;
const LARGE = 10_000;

/** A query in FTS5's syntax. Every token is quoted, so nothing that was typed is ever an operator. */
export interface Match {
  /** Selects the results. Empty when the query only excludes. */
  expression: string;
  excluded: string;
  /** The optional terms, one by one. */
  terms: string[];
  /** Whether an optional term alone is not enough for a match. */
  isNarrowed: boolean;
}

export function compileMatch(db: Db, query: ParsedQuery): Match {
  const compile = (term: Term): string => anyOf(term.flatMap((phrase) => spellings(db, phrase)));
  const terms = query.optional.map(compile);
  const required = query.required.map(compile);
  const excluded = anyOf(query.excluded.map(compile));
  // Beside a quoted phrase, other words only affect the order.
  const wanted =
    required.length > 0 && terms.length > 0
      ? [...required, anyOf([...required.slice(0, 1), ...terms])]
      : [...required, anyOf(terms)];
  const positive = wanted.filter(Boolean).join(" AND ");
  return {
    expression: positive && excluded ? `(${positive}) NOT ${excluded}` : positive,
    excluded,
    terms,
    isNarrowed: required.length > 0 || excluded !== "",
  };
}

/** One or two letters start a word in nearly every entry, and gathering them all would stall the typing. */
function isLarge(db: Db): boolean {
  return db.select({ id: entries.id }).from(entries).limit(1).offset(LARGE).get() !== undefined;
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
    `"${[...tokens.slice(0, -1), last].join(" ").replaceAll('"', "")}"`;
  const own = tokens.at(-1) ?? "";
  if (unfinished === undefined) return [endingIn(own)];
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
  return [`${endingIn(unfinished)}*`, ...[...stems].map(endingIn)];
}

import type { Db } from "../db/open.ts";
import { CJK_VAGUE, VAGUE_WORDS } from "../text/stop-words.ts";
import type { CompiledQuery, SearchTerm } from "./compile.ts";

/** Of the entries with a common word, only so many are read: the latest to be indexed. */
const MAX_READ = 5000;
const MAX_TITLES_READ = 1000;
/**
 * How much a word's rarity counts. Less than BM25's 1, since a question's rarest word is often not the one that
 * the entry's author chose.
 */
const RARITY_POWER = 0.7;

/** One wording of the query, with the entries that have it and what it is worth. */
export interface TermHits {
  needles: string[];
  /** Its value for each unit of the query that it stands for. */
  worth: { unit: number; value: number }[];
  isHint: boolean;
  anywhere: number[];
  inTitle: number[];
}

export interface QueryHits {
  hits: TermHits[];
  /** What each unit of the query is worth when it is found as typed. */
  values: number[];
  /** How much of a word each unit is, however rare: less for a vague word or a character, 0 for a stop word. */
  importance: number[];
  /** What a word is worth that no entry has. */
  rarest: number;
  lastId: number;
}

export function findHits(db: Db, { terms, units }: CompiledQuery): QueryHits {
  const lastId = db.$client.prepare<[], number>("select max(id) from entries").pluck().get() ?? 0;
  const read = idReader(db);
  const rarityOf = (share: number): number => Math.log(1 + 1 / (share + 2 / (lastId + 1))) ** RARITY_POWER;
  const rarity = ({ expression }: SearchTerm): number => {
    const ids = read(expression);
    // When the read was cut short, estimate the share of entries with the word from how close together its ids lie.
    return rarityOf(ids.length / (ids.length < MAX_READ ? lastId + 1 : lastId + 2 - (ids.at(-1) ?? 0)));
  };
  const typedRarity = units.map(() => 0);
  for (const term of terms.filter(({ role }) => role === "typed")) {
    for (const unit of term.covers) typedRarity[unit] = Math.max(typedRarity[unit] ?? 0, rarity(term));
  }
  const importance = units.map(({ kind, text }, unit) => {
    if (!typedRarity[unit]) return 0;
    if (kind === "character") return CJK_VAGUE.test(text) ? 0.15 : 0.5;
    return VAGUE_WORDS.has(text) ? 0.35 : 1;
  });
  // A synonym or a correction counts for no more than the word that was typed, however rare it is.
  const worthOf = (unit: number, most: number): number =>
    (importance[unit] ?? 0) * Math.min(most, typedRarity[unit] ?? 0);
  const typed = terms.filter(({ role, expression }) => role === "typed" && read(expression).length > 0);
  const isCut = ({ expression }: SearchTerm): boolean => read(expression).length === MAX_READ;
  const rare = typed.filter((term) => !isCut(term)).map(({ expression }) => expression);
  const company =
    rare.length > 0 ? rare.join(" OR ") : typed.map(({ expression }) => expression).join(" AND ");
  // Older entries with a common word still count where they have the query's other words.
  const older = (term: SearchTerm): number[] =>
    typed.length > 1 && term.role === "typed" && isCut(term)
      ? read(`${term.expression} AND (${company})`)
      : [];
  const hits = terms
    .filter(({ expression }) => read(expression).length > 0)
    .map((term) => ({
      needles: term.needles,
      worth: term.covers.map((unit) => ({ unit, value: term.weight * worthOf(unit, rarity(term)) })),
      isHint: term.role === "hint",
      anywhere: read(term.expression).concat(older(term)),
      inTitle:
        term.role === "hint"
          ? []
          : read(`{summary titles}: ${term.expression}`, isCut(term) ? MAX_TITLES_READ : MAX_READ),
    }));
  const values = units.map((_, unit) => worthOf(unit, Number.POSITIVE_INFINITY));
  return { hits, values, importance, rarest: rarityOf(0), lastId };
}

/** One JSON text is far quicker to take from SQLite than thousands of rows. */
function idReader(db: Db): (expression: string, limit?: number) => number[] {
  const statement = db.$client
    .prepare<[string, number], string>(
      `select json_group_array(id) from (
        select rowid as id from entry_text where entry_text match ? order by rowid desc limit ?)`,
    )
    .pluck();
  const known = new Map<string, number[]>();
  return (expression, limit = MAX_READ) => {
    const ids: number[] = known.get(expression) ?? JSON.parse(statement.get(expression, limit) ?? "[]");
    known.set(expression, ids);
    return ids;
  };
}

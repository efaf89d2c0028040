import { type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import type { CompiledQuery } from "./compile.ts";
import { findHits, type QueryHits } from "./hits.ts";
import { scoreTokens } from "./score.ts";
import { rejectionFactors, routineFactor } from "./score-factors.ts";
import { hasSquashes, matchesWhere } from "./select.ts";
import { roughScores, shortlist } from "./shortlist.ts";

export interface PageWindow {
  /** -1 for no limit. */
  limit: number;
  offset: number;
  unfolded: boolean;
}

export interface IdPage {
  ids: number[];
  total: number;
}

export interface RankedPage extends IdPage {
  isStrong(id: number): boolean;
  answered: boolean;
  queryHits: QueryHits;
}

/**
 * Only the best `SCORED` by rough score are scored in full. They are chosen among `CONSIDERED`, so that ties go to
 * the newest.
 */
const SCORED = 80;
const CONSIDERED = 240;

/** The matches that pass `filter`: active ones first, then the best, then the newest. */
export function rankEntries(
  db: Db,
  match: CompiledQuery,
  filter: SQL | undefined,
  window: PageWindow,
): RankedPage {
  const { limit, offset } = window;
  const folds = !window.unfolded && hasSquashes(db);
  const total = countShown(db, match.expression, filter, folds);
  const end = limit < 0 ? total : Math.min(offset + limit, total);
  const queryHits = findHits(db, match);
  const { ids, scores } = roughScores(queryHits);
  const all = filter || match.isNarrowed ? allMatches(db, match.expression, filter) : undefined;
  const inRoughOrder = (some: number[]): number[] => byRoughScore(db, some, scores);
  const likely = inRoughOrder(shortlist(all ?? ids, scores, CONSIDERED)).slice(0, SCORED);
  const best = byFullScore(db, likely, match, queryHits);
  const first = foldAndOrder(db, best, folds).filter(({ isActive }) => isActive);
  // Later pages go on with everything else, so that none repeats an entry or skips one.
  const rows =
    first.length >= end
      ? first
      : foldAndOrder(db, [...best, ...inRoughOrder(all ?? allMatches(db, match.expression, filter))], folds);
  const enough = 0.4 * queryHits.values.reduce((sum, value) => sum + value, 0);
  const isStrong = (id: number): boolean => (scores[id] ?? 0) >= enough;
  const answered = best.some(isStrong);
  return { ids: rows.slice(offset, end).map(({ id }) => id), total, isStrong, answered, queryHits };
}

function countShown(db: Db, expression: string, filter: SQL | undefined, folds: boolean): number {
  const counted = folds ? sql`distinct coalesce(entries.under, entries.id)` : sql`*`;
  const from =
    folds || filter ? matchesWhere(expression, filter) : sql`entry_text where entry_text match ${expression}`;
  return db.get<{ total: number }>(sql`select count(${counted}) as total from ${from}`).total;
}

function allMatches(db: Db, expression: string, filter: SQL | undefined): number[] {
  const query = sql`select json_group_array(entries.id) as ids from ${matchesWhere(expression, filter)}`;
  return JSON.parse(db.get<{ ids: string }>(query).ids).reverse();
}

function byRoughScore(db: Db, ids: number[], scores: Float32Array): number[] {
  return db.$client
    .prepare<[string], number>(
      `select entries.id from json_each(?) cross join entries on entries.id = value
      order by time desc, seq desc, entries.id desc`,
    )
    .pluck()
    .all(JSON.stringify(ids))
    .sort((a, b) => (scores[b] as number) - (scores[a] as number));
}

function byFullScore(
  db: Db,
  ids: number[],
  { units, asksWhyNot }: CompiledQuery,
  queryHits: QueryHits,
): number[] {
  const asked = new Set(units.map(({ key }) => key));
  const rejections = asksWhyNot ? rejectionFactors(db, ids, asked) : undefined;
  return db.$client
    .prepare<[string], [id: number, text: string]>(
      "select tokens.id, text from json_each(?) cross join tokens on tokens.id = value",
    )
    .raw()
    .all(JSON.stringify(ids))
    .map(([id, text]) => ({
      id,
      score: scoreTokens(text, queryHits) * routineFactor(text, asked) * (rejections?.get(id) ?? 1),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ id }) => id);
}

/** Each entry once, active ones first. With `folds`, a squashed entry is replaced by its squash. */
function foldAndOrder(db: Db, ids: number[], folds: boolean): { id: number; isActive: number }[] {
  return db.all(sql`
    select entries.id, entries.status = 'active' as isActive from json_each(${JSON.stringify(ids)}) as listed
    cross join entries as found on found.id = listed.value
    cross join entries on entries.id = ${folds ? sql`coalesce(found.under, found.id)` : sql`found.id`}
    group by entries.id order by isActive desc, min(listed.key)`);
}

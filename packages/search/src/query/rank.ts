import { type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { TEXT_WEIGHTS } from "../db/schema.ts";
import type { Match } from "./match.ts";
import { hasSquashes, matchesWhere } from "./select.ts";
import { SHORTLIST_FROM, shortlist } from "./shortlist.ts";

export interface Window {
  /** -1 for no limit. */
  limit: number;
  offset: number;
  unfolded: boolean;
}

export interface IdPage {
  ids: number[];
  total: number;
}

const SCORE = sql.raw(`bm25(entry_text, ${Object.values(TEXT_WEIGHTS).join(", ")})`);

/** The matches that pass `filter`: active ones first, then the best, then the newest. */
export function rankEntries(db: Db, match: Match, filter: SQL | undefined, window: Window): IdPage {
  const { limit, offset, unfolded } = window;
  const total = countShown(db, match.expression, filter, unfolded);
  const end = limit < 0 ? total : Math.min(offset + limit, total);
  if (offset >= end) return { ids: [], total };
  if (total < SHORTLIST_FROM)
    return { ids: order(db, match.expression, filter, end, unfolded).slice(offset), total };
  const listed = sql`+entry_text.rowid in (select value from json_each(${JSON.stringify(shortlist(db, match, filter))}))`;
  const best = order(db, match.expression, listed, end, unfolded);
  // Pages past the shortlist go on with everything else, so that none repeats an entry or skips one.
  const rest = best.length < end ? order(db, match.expression, filter, end + best.length, unfolded) : [];
  return { ids: [...new Set([...best, ...rest])].slice(offset, end), total };
}

function shownId(unfolded: boolean): SQL {
  return unfolded ? sql`entries.id` : sql`coalesce(entries.under, entries.id)`;
}

function countShown(db: Db, expression: string, filter: SQL | undefined, unfolded: boolean): number {
  const folds = !unfolded && hasSquashes(db);
  const counted = folds ? sql`distinct ${shownId(unfolded)}` : sql`*`;
  const from =
    folds || filter ? matchesWhere(expression, filter) : sql`entry_text where entry_text match ${expression}`;
  return db.get<{ total: number }>(sql`select count(${counted}) as total from ${from}`).total;
}

function order(
  db: Db,
  expression: string,
  condition: SQL | undefined,
  limit: number,
  unfolded: boolean,
): number[] {
  const rows = db.all<{ id: number }>(sql`
    with hits as materialized (
      select ${shownId(unfolded)} as id, ${SCORE} as score from ${matchesWhere(expression, condition)})
    select id from (select id, min(score) as score from hits group by id) cross join entries using (id)
    order by status != 'active', score, time desc, seq desc, id desc limit ${limit}`);
  return rows.map(({ id }) => id);
}

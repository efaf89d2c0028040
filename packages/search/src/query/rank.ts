import { type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { TEXT_WEIGHTS } from "../db/schema.ts";
import type { Match } from "./match.ts";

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

export const SCORE = sql.raw(`bm25(entry_text, ${Object.values(TEXT_WEIGHTS).join(", ")})`);

/** The matches that pass `filter`: active ones first, then the best, then the newest. */
export function rankEntries(db: Db, match: Match, filter: SQL | undefined, window: Window): IdPage {
  const shown = window.unfolded ? sql`entries.id` : sql`coalesce(entries.under, entries.id)`;
  const rows = db.all<{ id: number; total: number }>(sql`
    with hits as materialized (
      select ${shown} as id, ${SCORE} as score from entry_text cross join entries on entries.id = entry_text.rowid
      where entry_text match ${match.expression} and ${filter ?? sql`1`})
    select id, count(*) over () as total from hits join entries using (id) group by id
    order by status != 'active', min(score), time desc, seq desc, id desc
    limit ${window.limit} offset ${window.offset}`);
  return { ids: rows.map(({ id }) => id), total: rows[0]?.total ?? 0 };
}

import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import type { Match } from "./match.ts";
import { matchesWhere } from "./select.ts";

/** Scoring costs time for each match, so from this many on, the likeliest are ranked ahead of the others. */
export const SHORTLIST_FROM = 5000;
const SIZE = 1000;

/**
 * Active entries worth scoring: first all that have one of the rare words, then those with the common words in a
 * title, then those with them anywhere. Within a group the latest to be indexed come first.
 */
export function shortlist(
  db: Db,
  { expression, terms, isNarrowed }: Match,
  filter: SQL | undefined,
): number[] {
  const countUpToSize = (term: string): number =>
    db.get<{ total: number }>(
      sql`select count(*) as total from (select 1 from entry_text where entry_text match ${term} limit ${SIZE})`,
    ).total;
  const counted = terms
    .map((term) => ({ term, count: countUpToSize(term) }))
    .sort((a, b) => a.count - b.count);
  const rare = counted.filter(({ count }) => count > 0 && count < SIZE).map(({ term }) => term);
  const common = counted.filter(({ count }) => count === SIZE).map(({ term }) => term);
  const allCommon = common.length > 0 ? `(${common.join(" AND ")})` : `(${expression})`;
  const groups = [...rare, `{summary titles}: ${allCommon}`, allCommon, `{summary titles}: (${expression})`];
  const ids = new Set<number>();
  const condition = and(eq(entries.status, "active"), filter);
  for (const group of groups) {
    if (ids.size >= SIZE) break;
    const from = matchesWhere(isNarrowed ? `(${expression}) AND (${group})` : group, condition);
    const rows = db.values<[number]>(
      sql`select entries.id from ${from} order by entry_text.rowid desc limit ${SIZE}`,
    );
    for (const [id] of rows) ids.add(id);
  }
  return [...ids];
}

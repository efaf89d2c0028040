import { and, type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import type { CompiledQuery } from "./compile.ts";
import { matchesWhere, matching } from "./select.ts";

/** An entry as it is listed. `found` is the best of those that it stands for, as a squash does for its parts. */
export interface Shown {
  id: number;
  found: number;
  isActive: number;
}

/** The entries that the filters and exclusions let through. Undefined for all. */
export function allowed(db: Db, { excluded }: CompiledQuery, filter: SQL | undefined): number[] | undefined {
  const condition = and(filter, excluded ? sql`entries.id not in ${matching(excluded)}` : undefined);
  return condition && listIds(db, sql`entries where ${condition}`);
}

export function allMatches(db: Db, expression: string, filter: SQL | undefined): number[] {
  return listIds(db, matchesWhere(expression, filter)).reverse();
}

function listIds(db: Db, from: SQL): number[] {
  return JSON.parse(
    db.get<{ ids: string }>(sql`select json_group_array(entries.id) as ids from ${from}`).ids,
  );
}

/** How many entries are shown for their words, and which of `some` are shown anyway, as those or inside them. */
export function countMatches(
  db: Db,
  expression: string,
  filter: SQL | undefined,
  folds: boolean,
  some: number[],
): { count: number; matched: Set<number> } {
  const isJoined = folds || filter;
  const from = isJoined
    ? matchesWhere(expression, filter)
    : sql`entry_text where entry_text match ${expression}`;
  const shown = folds ? sql`coalesce(entries.under, entries.id)` : sql`entry_text.rowid`;
  const shownAs = new Map(
    some.length > 0 ? listShown(db, some, folds).map(({ id, found }) => [found, id]) : [],
  );
  const among =
    some.length > 0
      ? sql`json_group_array(${shown}) filter (where ${shown} in (select value from json_each(${JSON.stringify([...shownAs.values()])})))`
      : sql`'[]'`;
  const { count, ids } = db.get<{ count: number; ids: string }>(
    sql`select count(${folds ? sql`distinct ${shown}` : sql`*`}) as count, ${among} as ids from ${from}`,
  );
  const isShown = new Set<number | undefined>(JSON.parse(ids));
  return { count, matched: new Set(some.filter((id) => isShown.has(shownAs.get(id)))) };
}

/** Of equals, the newest first. */
export function bestFirst(
  db: Db,
  ids: number[],
  scoreOf: (id: number, hasReason: boolean) => number,
): number[] {
  return db.$client
    .prepare<[string], [id: number, reasons: number]>(
      `select entries.id, reasons from json_each(?) cross join entries on entries.id = value
      order by time desc, seq desc, entries.id desc`,
    )
    .raw()
    .all(JSON.stringify(ids))
    .map(([id, reasons]) => ({ id, score: scoreOf(id, reasons > 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ id }) => id);
}

/** In the same order. With `folds`, a squashed entry is shown as its squash. */
function listShown(db: Db, ids: number[], folds: boolean): Shown[] {
  return db.all(sql`
    select entries.id, found.id as found, entries.status = 'active' as isActive
    from json_each(${JSON.stringify(ids)}) as listed
    cross join entries as found on found.id = listed.value
    cross join entries on entries.id = ${folds ? sql`coalesce(found.under, found.id)` : sql`found.id`}`);
}

export function fold(db: Db, ids: number[], folds: boolean): Shown[] {
  return eachOnce(listShown(db, ids, folds));
}

export function eachOnce(rows: Shown[]): Shown[] {
  const seen = new Set<number>();
  return rows.filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** The entries that replaced this one or one of its decisions, or that it replaced. */
export function linkedTo(db: Db, id: number): Set<number> {
  const rows = db.values<[number]>(sql`
    select target from links where entry = ${id} union select entry from links where target = ${id}
    union select successor from replaced where entry = ${id} union select entry from replaced where successor = ${id}`);
  return new Set(rows.flat());
}

import { and, count, desc, eq, ne, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Db } from "../db/open.ts";
import { commits, entries, unreadable } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import type { ActivityDay, EntryQuery, Overview, UnreadableLine } from "../types.ts";
import { shownDay } from "./days.ts";
import { selectEntries, shownCondition } from "./select.ts";

const MAX_FILTER_VALUES = 100;
const MAX_UNREADABLE = 1000;

const sum = (column: SQLiteColumn): SQL<number> => sql<number>`coalesce(sum(${column}), 0)`;
const totals = () => ({ entries: count(), decisions: sum(entries.decisions), bugs: sum(entries.bugs) });

export function countByDay(db: Db, query: EntryQuery): ActivityDay[] {
  const day = shownDay(db, query.timeZone);
  return db
    .select({ day, ...totals() })
    .from(entries)
    .where(and(shownCondition(db, selectEntries(db, query), query.unfolded), ne(entries.day, "")))
    .groupBy(day)
    .orderBy(day)
    .all();
}

export function listUnreadable(db: Db): UnreadableLine[] {
  const { file, line, reason } = unreadable;
  return db.select({ file, line, reason }).from(unreadable).orderBy(file, line).limit(MAX_UNREADABLE).all();
}

// A server asks for the overview with every page, and it changes only with the index.
let cachedOverview: Overview | undefined;

export function buildOverview(db: Db, state: IndexState): Overview {
  if (cachedOverview?.revision !== state.revision) cachedOverview = countAll(db, state);
  return { ...structuredClone(cachedOverview), unreadable: listUnreadable(db) };
}

function countAll(db: Db, { capturing, revision, unread }: IndexState): Overview {
  const mostUsed = (column: SQLiteColumn): string[] =>
    db
      .select({ value: sql<string>`${column}` })
      .from(entries)
      .leftJoin(commits, eq(commits.sha, entries.sha))
      .where(ne(column, ""))
      .groupBy(column)
      .orderBy(desc(count()), column)
      .limit(MAX_FILTER_VALUES)
      .all()
      .map(({ value }) => value);
  const counted = db.select(totals()).from(entries).where(sql`+under is null`).get();
  const changes = db
    .select({ total: count(), withReason: sql<number>`coalesce(sum(${entries.reasons} > 0), 0)` })
    .from(entries)
    .where(and(sql`+under is null`, eq(entries.fixOrFeature, true)))
    .get();
  return {
    capturing,
    ...(counted ?? { entries: 0, decisions: 0, bugs: 0 }),
    changes: changes ?? { total: 0, withReason: 0 },
    authors: mostUsed(commits.author),
    branches: mostUsed(entries.branch),
    types: mostUsed(entries.type),
    unreadable: [],
    revision,
    ...(unread > 0 && { unread }),
  };
}

/** The ids of each commit's entries, a squash before its parts. Nothing else of them is loaded. */
export function listLinked(db: Db): Map<string, string[]> {
  const rows = db.$client.prepare<[], { sha: string; key: string }>(
    "select sha, key from entries where sha is not null and origin != 'git-log' order by under is not null, key",
  );
  const linked = new Map<string, string[]>();
  for (const { sha, key } of rows.iterate()) linked.set(sha, linked.get(sha)?.concat(key) ?? [key]);
  return linked;
}

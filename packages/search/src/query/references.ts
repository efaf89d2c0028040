import { eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";

const SHORTEST = 4;

export function backwards(key: string): string {
  return [...key].reverse().join("");
}

/**
 * Finds the entries that a reference could mean: a whole id, or else the start or the end of an id, or the start of a
 * commit's SHA. A commit means the first entry that it shows. More than one result is an ambiguous reference.
 */
export function referenceFinder(db: Db): (reference: string) => number[] {
  const value = sql.placeholder("value");
  const starts = (column: unknown): SQL => sql`${column} between ${value} and ${value} || char(1114111)`;
  const select = (condition: SQL) =>
    db.select({ id: entries.id }).from(entries).where(condition).limit(3).prepare();
  const exact = select(eq(entries.key, value));
  const byStart = select(starts(entries.key));
  const byEnd = select(starts(entries.backwards));
  const byCommit = db
    .select({ id: sql<number>`coalesce(min(iif(under is null, id, null)), min(id))` })
    .from(entries)
    .where(starts(entries.sha))
    .groupBy(entries.sha)
    .limit(3)
    .prepare();
  return (reference) => {
    const key = reference.trim().toLowerCase();
    const whole = exact.get({ value: key });
    if (whole || key.length < SHORTEST) return whole ? [whole.id] : [];
    const found = [
      ...byStart.all({ value: key }),
      ...byEnd.all({ value: backwards(key) }),
      ...byCommit.all({ value: key }),
    ];
    return [...new Set(found.map(({ id }) => id))];
  };
}

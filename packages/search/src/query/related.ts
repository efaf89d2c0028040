import { count, eq, sql } from "drizzle-orm";
import { listedPaths } from "../build/entries/entry-text.ts";
import type { Db } from "../db/open.ts";
import { entries, paths } from "../db/schema.ts";
import { parseQuery } from "../text/parse-query.ts";
import type { FoundEntry } from "../types.ts";
import { compileTerm } from "./compile.ts";

const SHOWN = 5;
const MAX_CLUES = 30;
/** A file or a word that more than this many entries share does not make them related. */
const COMMON = 500;

/** Entries that share a file, or several words of their titles. The rarer what they share, the closer they are. */
export function findRelated(db: Db, entry: FoundEntry, except: ReadonlySet<number>): number[] {
  const total = db.select({ total: count() }).from(entries).get()?.total ?? 0;
  const scores = new Map<number, { score: number; clues: number }>();
  const credit = (rows: { id: number }[], weight: number): void => {
    if (rows.length > COMMON) return;
    for (const { id } of rows) {
      const { score = 0, clues = 0 } = scores.get(id) ?? {};
      scores.set(id, { score: score + Math.log(1 + total / rows.length), clues: clues + weight });
    }
  };
  for (const path of listedPaths({ entry }).slice(0, MAX_CLUES)) {
    credit(
      db
        .select({ id: paths.entry })
        .from(paths)
        .where(eq(paths.path, path))
        .limit(COMMON + 1)
        .all(),
      2,
    );
  }
  const titles = [entry.summary.replace(/^\w+(?=[(!:])/, ""), ...entry.decisions.map(({ title }) => title)];
  const { optional } = parseQuery(
    titles
      .join(" ")
      .slice(0, 500)
      .replace(/["“”「*-]/g, " "),
  );
  for (const term of optional.slice(0, MAX_CLUES)) {
    const inTitles = `{summary titles reasons}: ${compileTerm(db, term).expression}`;
    credit(
      db.all(sql`select rowid as id from entry_text where entry_text match ${inTitles} limit ${COMMON + 1}`),
      1,
    );
  }
  const under = db
    .select({ under: entries.under })
    .from(entries)
    .where(eq(entries.id, sql.placeholder("id")))
    .prepare();
  const closest = [...scores]
    .filter(([, { clues }]) => clues >= 2)
    .sort(([a, x], [b, y]) => y.score - x.score || b - a);
  const shown = closest.slice(0, except.size + 10 * SHOWN).map(([id]) => under.get({ id })?.under ?? id);
  return [...new Set(shown)].filter((id) => !except.has(id)).slice(0, SHOWN);
}

import { count, eq, sql } from "drizzle-orm";
import { listedPaths } from "../build/entries/entry-text.ts";
import type { Db } from "../db/open.ts";
import { entries, paths } from "../db/schema.ts";
import { parseQuery } from "../text/parse-query.ts";
import type { FoundEntry } from "../types.ts";
import { saysReformatting, saysTidying } from "../why/likeness.ts";
import { compileTerm } from "./compile.ts";

const SHOWN = 5;
const MAX_CANDIDATES = 200;
const MAX_CLUES = 30;
/** A file or a word that more than this many entries share does not make them related. */
const COMMON = 500;
/** Being close in meaning counts as sharing the rarest file, and as one more for each unit of closeness. */
const MAX_MEANING_WORTH = 3;

/**
 * Entries that share a file or several words of their titles, or that are `close` in meaning. The rarer what they
 * share, the closer they are.
 */
export function findRelated(
  db: Db,
  entry: FoundEntry,
  except: ReadonlySet<number>,
  close: ReadonlyMap<number, number> = new Map(),
): number[] {
  const total = db.select({ total: count() }).from(entries).get()?.total ?? 0;
  const scores = new Map<number, { score: number; clues: number }>();
  for (const [id, closeness] of close)
    scores.set(id, { score: Math.log(1 + total / 2) * Math.min(1 + closeness, MAX_MEANING_WORTH), clues: 2 });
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
  const describe = db.$client.prepare<[number], { under: number | null; reasons: number; summary: string }>(
    `select under, reasons, json ->> '$.entry.summary' as summary
    from entries cross join versions on versions.id = entries.version where entries.id = ?`,
  );
  const closest = [...scores]
    .filter(([, { clues }]) => clues >= 2)
    .sort(([a, x], [b, y]) => y.score - x.score || b - a);
  const shown = new Set<number>();
  for (const [id] of closest.slice(0, except.size + MAX_CANDIDATES)) {
    const { under, reasons, summary = "" } = describe.get(id) ?? {};
    // Tidying touches many files, and is about none of them.
    if (saysReformatting(summary) || (!reasons && saysTidying(summary))) continue;
    if (!except.has(under ?? id) && shown.add(under ?? id).size === SHOWN) break;
  }
  return [...shown];
}

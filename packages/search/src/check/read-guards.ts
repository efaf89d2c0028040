import { type EntryLines, type Guard, guardsOfEntry } from "@whytrail/check";
import type { Db } from "../db/open.ts";
import type { IndexState } from "../db/state.ts";
import { loadWithoutReview } from "../query/load.ts";

/** An entry that was read from git brings its lines along. Those of a stored one are in `decided_lines`. */
export const LINES = `coalesce(
  (select json from decided_lines where entry = entries.id), versions.json -> '$.lines')`;

/**
 * The guards of the decisions in force, with their lines, of the entries with these ids or else of all. A squashed
 * entry has none, since its squash speaks for it.
 */
export function readGuards(db: Db, state: IndexState, contextIds?: Iterable<string>): Guard[] {
  const keys = contextIds && [JSON.stringify([...new Set(Array.from(contextIds, (id) => id.toLowerCase()))])];
  const rows = db.$client
    .prepare<string[], { id: number; lines: string | null }>(`select entries.id, ${LINES} as lines
      from entries cross join versions on versions.id = entries.version
      where ${keys ? "entries.key in (select value from json_each(?)) and" : ""}
        decisions > 0 and +under is null and +status = 'active' order by +time desc, seq desc`)
    .all(...(keys ?? []));
  const entries = loadWithoutReview(
    db,
    state,
    rows.map(({ id }) => id),
  );
  return entries.flatMap((entry, at) => {
    const lines: EntryLines | null = JSON.parse(rows[at]?.lines ?? "null");
    const standing = new Set(entry.decisions.flatMap(({ id, status }) => (status === "active" ? id : [])));
    return guardsOfEntry(entry, lines ?? undefined).filter(({ id }) => standing.has(id));
  });
}

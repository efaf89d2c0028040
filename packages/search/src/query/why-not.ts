import type { Db } from "../db/open.ts";
import { parseQuery } from "../text/parse-query.ts";

/** What an entry gains when the query names the whole of an option that it rejected. */
const REJECTION_WORTH = 1.5;
const OPTION_CHARACTERS = 200;

/** By entry, what its score is multiplied by in a question of the kind "why not X?". `asked` has the query's keys. */
export function rejectionFactors(db: Db, ids: number[], asked: ReadonlySet<string>): Map<number, number> {
  const options = db.$client
    .prepare<[string], [id: number, option: string]>(
      `select entries.id, substr(rejected.value ->> 'option', 1, ${OPTION_CHARACTERS})
      from json_each(?) as listed
      cross join entries on entries.id = listed.value
      cross join versions on versions.id = entries.version
      cross join json_each(versions.json, '$.entry.decisions') as decision
      cross join json_each(decision.value, '$.rejected_alternatives') as rejected`,
    )
    .raw()
    .all(JSON.stringify(ids));
  const factors = new Map<number, number>();
  for (const [id, option] of options) {
    const words = parseQuery(option).units.filter(({ kind, key }) => kind !== "stop" && key);
    const share = words.filter(({ key }) => asked.has(key)).length / (words.length || 1);
    factors.set(id, Math.max(factors.get(id) ?? 1, 1 + REJECTION_WORTH * share));
  }
  return factors;
}

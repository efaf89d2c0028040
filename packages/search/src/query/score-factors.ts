import type { Db } from "../db/open.ts";
import { parseQuery } from "../text/parse-query.ts";

/**
 * Routine commits, such as releases, repeat the words of real changes, so they rank lower. The patterns match a
 * summary's stemmed tokens.
 */
const ROUTINE = [
  {
    summary:
      /^ (?:chore )?(?:(?:prepar )?releas|publish|version) (?:\S+ ){0,4}v?\d+ \d|^ (?:\S+ ){0,2}v?\d+ \d+ \d+ (?:\S+ ){0,2}\n/,
    askedBy: ["releas", "version", "publish"],
    factor: 0.6,
  },
  {
    summary: /^ (?:(?:chore|build|fix|ci) dep (?:dev )?(?:updat|bump|upgrad)|(?:chore )?bump) /,
    askedBy: ["bump", "updat", "upgrad", "version"],
    factor: 0.6,
  },
  { summary: /^ merg (?:branch|pull request|remot track|tag) /, askedBy: ["merg"], factor: 0.6 },
  { summary: /^ doc /, askedBy: ["doc", "document", "readm", "explain"], factor: 0.85 },
  { summary: /^ test /, askedBy: ["test"], factor: 0.85 },
];

/** What an entry's score is multiplied by. A kind of commit that the query names is not held back. */
export function routineFactor(tokens: string, asked: ReadonlySet<string>): number {
  const kind = ROUTINE.find(({ summary }) => summary.test(tokens));
  return !kind || kind.askedBy.some((key) => asked.has(key)) ? 1 : kind.factor;
}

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

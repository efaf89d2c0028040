import { isUuidV7, splitRef, stableId } from "@whytrail/history";
import { eq, type SQL, sql } from "drizzle-orm";
import { askForCommits } from "../db/asked.ts";
import type { Db } from "../db/open.ts";
import { commits, entries } from "../db/schema.ts";

const SHORTEST = 4;

export function backwards(key: string): string {
  return [...key].reverse().join("");
}

/**
 * Finds the entries that a reference could mean: a whole id, or else the start or the end of an id, or the start of a
 * commit's SHA. A commit means the first entry that it shows, and a decision's ref its entry.
 * More than one result is an ambiguous reference.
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
    .select({ id: sql<number>`coalesce(min(iif(under is null and not adr, id, null)), min(id))` })
    .from(entries)
    .where(starts(entries.sha))
    .groupBy(entries.sha)
    .limit(3)
    .prepare();
  const commitsStarting = db
    .select({ sha: commits.sha, authored: commits.authored })
    .from(commits)
    .where(starts(commits.sha))
    .prepare();
  return (reference) => {
    const typed = reference.trim().toLowerCase();
    const key = splitRef(typed).id;
    const whole = exact.get({ value: typed }) ?? (key === typed ? undefined : exact.get({ value: key }));
    if (whole || key.length < SHORTEST) return whole ? [whole.id] : [];
    // The id of an entry read from git leads to the one that was stored for its commit later.
    const described = isUuidV7(key) ? commitsStarting.all({ value: key.slice(-8) }) : [];
    const commit = described.find(({ sha, authored }) => stableId(sha, authored) === key);
    const named = commit ? [commit] : /^[0-9a-f]{7,}$/.test(key) ? commitsStarting.all({ value: key }) : [];
    askForCommits(
      db,
      named.map(({ sha }) => sha),
    );
    if (commit) return byCommit.all({ value: commit.sha }).map(({ id }) => id);
    const found = [
      ...byStart.all({ value: key }),
      ...byEnd.all({ value: backwards(key) }),
      ...byCommit.all({ value: key }),
    ];
    // An entry that was stored for a commit keeps the start of that SHA in its id, also after a rebase.
    const isOldSha = found.length + named.length === 0 && /^[0-9a-f]{7,64}$/.test(key);
    const ends =
      key.length === 7 ? Array.from("0123456789abcdef", (digit) => key + digit) : [key.slice(0, 8)];
    if (isOldSha) found.push(...ends.flatMap((end) => byEnd.all({ value: backwards(end) })));
    return [...new Set(found.map(({ id }) => id))];
  };
}

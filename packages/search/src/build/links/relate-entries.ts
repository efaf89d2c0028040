import { type ContextEntry, splitRef } from "@whytrail/history";
import { and, desc, eq, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/open.ts";
import { placeholders } from "../../db/placeholders.ts";
import { claims, commits, entries, links, replaced, reversals } from "../../db/schema.ts";
import { referenceFinder } from "../../query/references.ts";
import { type DecisionClaim, readClaim, replaceDecisions } from "./replaced-decisions.ts";
import { type EntryLink, type Reversal, resolveStatuses } from "./statuses.ts";

/**
 * Rebuilds the links between entries (supersedes, reverts, squashes) and their statuses. The cost follows the
 * number of links, not of entries.
 */
export function relateEntries(db: Db, retired: Iterable<string>): void {
  const read = entryReader(db);
  const { whole, partial } = resolveClaims(db, read);
  const resolved = resolveStatuses(whole, resolveReversals(db));
  const rows = replaceDecisions(partial, resolveRetired(db, retired), resolved, read);
  db.delete(replaced).run();
  const insertReplaced = db
    .insert(replaced)
    .values(placeholders("entry", "key", "status", "successor", "successorKey"))
    .prepare();
  for (const row of rows) insertReplaced.run(row);
  db.delete(links).run();
  db.update(entries).set({ status: "active" }).where(sql`status in ('superseded', 'reverted')`).run();
  db.update(entries).set({ status: "superseded" }).where(eq(entries.shelved, true)).run();
  db.update(entries).set({ under: null }).where(isNotNull(entries.under)).run();
  const insert = db
    .insert(links)
    .values(placeholders("entry", "kind", "target"))
    .prepare();
  const setStatus = db.$client.prepare("update entries set status = ? where id = ?");
  const setUnder = db.$client.prepare("update entries set under = ? where id = ?");
  for (const link of resolved.links) insert.run({ ...link });
  for (const [id, status] of resolved.statuses) setStatus.run(status, id);
  for (const [id, top] of resolved.under) setUnder.run(top, id);
}

function resolveRetired(db: Db, refs: Iterable<string>): { target: number; key: string }[] {
  const find = referenceFinder(db);
  return [...refs].flatMap((ref) => {
    const [[target, other], { key }] = [find(ref), splitRef(ref)];
    return target !== undefined && other === undefined && key ? { target, key } : [];
  });
}

function entryReader(db: Db): (id: number) => ContextEntry {
  const find = db.$client
    .prepare<[number], string>(
      "select json from entries join versions on versions.id = version where entries.id = ?",
    )
    .pluck();
  const known = new Map<number, ContextEntry>();
  return (id) => {
    const entry: ContextEntry = known.get(id) ?? JSON.parse(find.get(id) ?? "").entry;
    known.set(id, entry);
    return entry;
  };
}

/** The claims about whole entries, and those about some of their decisions. */
function resolveClaims(
  db: Db,
  read: (id: number) => ContextEntry,
): { whole: EntryLink[]; partial: DecisionClaim[] } {
  const find = referenceFinder(db);
  const rows = db
    .select({ entry: claims.entry, kind: claims.kind, ref: claims.ref })
    .from(claims)
    .crossJoin(entries)
    .where(eq(entries.id, claims.entry))
    .orderBy(desc(entries.time), desc(entries.seq), desc(entries.id))
    .all();
  const whole: EntryLink[] = [];
  const partial: DecisionClaim[] = [];
  for (const { entry, kind, ref } of rows) {
    const found = find(ref);
    // An amend may put a decision into the very entry that holds the one it replaces.
    const [target, ...others] = found.length > 1 ? found.filter((id) => id !== entry) : found;
    if (target === undefined || others.length > 0) continue;
    const link = { entry, kind, target };
    const claim = kind === "supersedes" && readClaim(link, ref, read(entry), read(target));
    if (claim) partial.push(claim);
    else whole.push(link);
  }
  return { whole, partial };
}

export function resolveReversals(db: Db): Reversal[] {
  const value = sql.placeholder("value");
  const earlier = (condition: SQL) =>
    db
      .select({ sha: commits.sha, merge: commits.merge, pr: commits.pr })
      .from(commits)
      .where(and(condition, lt(commits.seq, sql.placeholder("seq"))))
      .orderBy(desc(commits.seq))
      .prepare();
  const lookups = {
    sha: earlier(sql`sha between ${value} and ${value} || 'g'`),
    pr: earlier(eq(commits.pr, value)),
    title: earlier(eq(commits.title, value)),
  };
  const carried = db.select({ id: entries.id }).from(entries).where(eq(entries.sha, value)).prepare();
  const entriesOf = (sha: string): number[] => carried.all({ value: sha }).map(({ id }) => id);
  const rows = db
    .select({ sha: commits.sha, seq: commits.seq, refs: sql<string>`group_concat(ref, ' ')` })
    .from(reversals)
    .crossJoin(commits)
    .where(eq(commits.sha, reversals.sha))
    .groupBy(reversals.sha)
    .orderBy(desc(commits.seq))
    .all();
  return rows.map(({ sha, seq, refs }) => {
    const named = (kind: keyof typeof lookups) =>
      refs
        .split(" ")
        .flatMap((ref) =>
          ref.startsWith(`${kind}:`) ? lookups[kind].all({ value: ref.slice(kind.length + 1), seq }) : [],
        );
    // Reverting a pull request's merge commit undoes all that it brought in.
    const exact = named("sha").flatMap((commit) =>
      commit.merge && commit.pr ? lookups.pr.all({ value: commit.pr, seq }) : [commit],
    );
    const found = [exact, named("pr"), named("title").slice(0, 1)].find((list) => list.length > 0) ?? [];
    return {
      sha,
      entries: entriesOf(sha),
      targets: found.map((target) => ({ sha: target.sha, entries: entriesOf(target.sha) })),
    };
  });
}

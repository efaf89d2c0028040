import { and, eq, ne, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries, type LinkKind, links } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import type { Neighbours } from "../meaning/types.ts";
import type { EntryDetail, FoundEntry } from "../types.ts";
import { closeTo } from "./closeness.ts";
import { loadEntries } from "./load.ts";
import { referenceFinder } from "./references.ts";
import { findRelated } from "./related.ts";

const MAX_SAME_COMMIT = 50;

export function findDetail(
  db: Db,
  state: IndexState,
  reference: string,
  neighbours?: Neighbours,
): EntryDetail | undefined {
  const [id, ...others] = referenceFinder(db)(reference);
  if (id === undefined || others.length > 0) return undefined;
  const load = (ids: number[]): FoundEntry[] => loadEntries(db, state, ids);
  const [entry] = load([id]);
  if (!entry) return undefined;
  const outgoing = db.select().from(links).where(eq(links.entry, id)).all();
  const incoming = db.select().from(links).where(eq(links.target, id)).all();
  const targets = (kind: LinkKind): FoundEntry[] =>
    load(outgoing.filter((link) => link.kind === kind).map(({ target }) => target));
  const sources = (isSquash: boolean): FoundEntry[] =>
    load(incoming.filter(({ kind }) => (kind === "squashes") === isSquash).map((link) => link.entry));
  const sameCommit = db
    .select({ id: entries.id })
    .from(entries)
    .where(
      and(sql`sha = (select sha from entries where id = ${id})`, ne(entries.id, id), sql`+under is null`),
    )
    .orderBy(entries.time)
    .limit(MAX_SAME_COMMIT)
    .all()
    .map((row) => row.id)
    .filter((other) => !incoming.some((link) => link.kind === "squashes" && link.entry === other));
  const alreadyShown = [
    id,
    ...sameCommit,
    ...outgoing.map(({ target }) => target),
    ...incoming.map((link) => link.entry),
  ];
  return {
    entry,
    squashed: targets("squashes"),
    squashedInto: sources(true)[0],
    supersedes: targets("supersedes"),
    reverts: targets("reverts"),
    replacedBy: sources(false),
    sameCommit: load(sameCommit),
    related: load(findRelated(db, entry, new Set(alreadyShown), neighbours && closeTo(neighbours, id))),
  };
}

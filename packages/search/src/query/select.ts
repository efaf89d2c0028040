import { UserError } from "@whytrail/system";
import { and, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import { askForReview } from "../standing/due.ts";
import { MAX_QUERY_LENGTH, parseQuery } from "../text/parse-query.ts";
import type { EntryQuery } from "../types.ts";
import { type CompiledQuery, compileQuery } from "./compile.ts";
import { dateCondition } from "./days.ts";
import { filterCondition } from "./filters.ts";
import { referenceFinder } from "./references.ts";

/** Which entries a query means, before folding and paging. */
export interface Selection {
  /** On `entries`. */
  filter: SQL | undefined;
  /** Present when there are words to rank by. */
  match: CompiledQuery | undefined;
}

export const LOOKS_LIKE_ID = /^[0-9a-f][0-9a-f-]{6,63}(?:\.[0-9a-f]{4})?$/i;

export function selectEntries(db: Db, query: EntryQuery): Selection {
  if (query.needsReview) askForReview(db, "all");
  const filter = and(filterCondition(query), dateCondition(db, query));
  const text = query.text ?? "";
  if (text.length > MAX_QUERY_LENGTH) {
    throw new UserError(`A query can have ${MAX_QUERY_LENGTH} characters at most. Search for a part of it.`);
  }
  if (text.trim() === "") return { filter, match: undefined };
  const only = (condition: SQL): Selection => ({ filter: and(filter, condition), match: undefined });
  const [named, ...others] = LOOKS_LIKE_ID.test(text.trim()) ? referenceFinder(db)(text) : [];
  if (named !== undefined && others.length === 0) {
    // A commit may have several entries.
    const sha = text.trim().toLowerCase();
    return only(sql`(entries.id = ${named} or entries.sha between ${sha} and ${`${sha}g`})`);
  }
  const match = compileQuery(db, parseQuery(text, query.prefix));
  if (match.expression) return { filter, match };
  return only(match.excluded ? sql`entries.id not in ${matching(match.excluded)}` : sql`0`);
}

/** What follows `from` in a query over the matches, joined to their entries. */
export function matchesWhere(expression: string, condition: SQL | undefined): SQL {
  return sql`entry_text cross join entries on entries.id = entry_text.rowid
    where ${and(sql`entry_text match ${expression}`, condition)}`;
}

export function matching(expression: string): SQL {
  return sql`(select rowid from entry_text where entry_text match ${expression})`;
}

/** The condition on `entries` for those that are shown: a squashed entry that was selected shows its squash. */
export function shownCondition(db: Db, { filter, match }: Selection, unfolded = false): SQL | undefined {
  const selected = and(filter, match && sql`entries.id in ${matching(match.expression)}`);
  if (unfolded || !hasSquashes(db)) return selected;
  return selected
    ? sql`entries.id in (select coalesce(under, id) from entries where ${selected})`
    : sql`+entries.under is null`;
}

export function hasSquashes(db: Db): boolean {
  return (
    db.select({ id: entries.id }).from(entries).where(isNotNull(entries.under)).limit(1).get() !== undefined
  );
}

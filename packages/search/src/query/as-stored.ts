import type { ContextEntry, NormalEntry } from "@whytrail/history";
import { eq, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries, versions } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import type { FoundEntry } from "../types.ts";
import { loadWithoutReview } from "./load.ts";
import { referenceFinder } from "./references.ts";

/** An entry without its decisions' statuses and what it gained from its commit's message, which a revision must not store. */
export function findAsStored(
  db: Db,
  state: IndexState,
  reference: string,
): (Omit<FoundEntry, "decisions"> & Pick<ContextEntry, "decisions">) | undefined {
  const [id, ...others] = referenceFinder(db)(reference);
  if (id === undefined || others.length > 0) return undefined;
  const [shown] = loadWithoutReview(db, state, [id]);
  const plain = db
    .select({ json: sql<string>`coalesce(${versions.plain}, ${versions.json})` })
    .from(entries)
    .innerJoin(versions, eq(versions.id, entries.version))
    .where(eq(entries.id, id))
    .get()?.json;
  if (!shown || !plain) return shown;
  const { entry, extras }: NormalEntry = JSON.parse(plain);
  const { extras: _gained, ...rest } = shown;
  return { ...rest, decisions: entry.decisions, bugs: entry.bugs, ...(extras && { extras }) };
}

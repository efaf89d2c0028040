import type { ContextEntry } from "@whytrail/history";
import { readWithNeighbours, searchWithMeaning } from "./meaning/search.ts";
import { findAsStored } from "./query/as-stored.ts";
import { findDetail } from "./query/detail.ts";
import { findPage } from "./query/find.ts";
import { checkPath } from "./query/missing-path.ts";
import { buildOverview, countByDay, listLinked } from "./query/overview.ts";
import type { ActivityDay, EntryDetail, EntryPage, EntryQuery, IndexOptions, Overview } from "./types.ts";
import { withIndex } from "./with-index.ts";

export type * from "./types.ts";
export * from "./why/lazy.ts";

/** Stored entries are whole in the index however many commits are unread. */
const onlyStored = (options: IndexOptions): IndexOptions => ({ ...options, partial: true, quick: true });

/** Entries by relevance when the query has text, else newest first. Without a limit, all of them. */
export async function findEntries(
  cwd: string,
  query: EntryQuery = {},
  options: IndexOptions = {},
): Promise<EntryPage> {
  const needed = query.stored ? onlyStored(options) : options;
  const checked = await checkPath(cwd, query, needed);
  const { unread, ...page } = await searchWithMeaning(cwd, needed, query, (db, state, meaning, window) =>
    findPage(db, state, { ...checked, ...window }, meaning),
  );
  return { ...page, ...(unread && !query.stored && { unread }) };
}

/**
 * One entry and those around it. `id` may also be the start or the end of an id, or the start of a commit's SHA.
 * Undefined when it fits no entry, or several.
 */
export function getEntry(
  cwd: string,
  id: string,
  options: IndexOptions = {},
): Promise<EntryDetail | undefined> {
  return readWithNeighbours(cwd, options, (db, state, neighbours) => findDetail(db, state, id, neighbours));
}

/** An entry as it is stored or pending, to make a revision of. One that was only read from `git log` is none. */
export async function getStoredEntry(
  cwd: string,
  id: string,
): Promise<{ entry: ContextEntry; extras: object | undefined } | undefined> {
  const found = await withIndex(cwd, onlyStored({}), (db, state) => findAsStored(db, state, id));
  if (!found || found.origin === "git-log") return undefined;
  const {
    status,
    replaced_by,
    squashed_into,
    linked_commits,
    origin,
    author,
    pull_request,
    extras,
    ...entry
  } = found;
  return { entry, extras };
}

/** How many of the query's entries fall on each day, oldest first. */
export async function getActivity(
  cwd: string,
  query: EntryQuery = {},
  options: IndexOptions = {},
): Promise<ActivityDay[]> {
  const needed = query.stored ? onlyStored(options) : options;
  const checked = await checkPath(cwd, query, needed);
  return withIndex(cwd, needed, (db) => countByDay(db, checked), query);
}

export function getOverview(cwd: string, options: IndexOptions = {}): Promise<Overview> {
  return withIndex(cwd, options, buildOverview);
}

/** Brings the index up to date, as every other call does too, and reads nothing from it. */
export function updateSearchIndex(cwd: string, options: IndexOptions = {}): Promise<void> {
  return withIndex(cwd, options, () => undefined);
}

const beingRead = new Set<string>();

/** For a server: goes on reading a long history while it answers. After a failure, the next call tries again. */
export function readRestInBackground(cwd: string): void {
  if (beingRead.has(cwd)) return;
  beingRead.add(cwd);
  const done = (): void => void beingRead.delete(cwd);
  updateSearchIndex(cwd).then(done, done);
}

/** The ids of the stored and pending entries of each commit that HEAD reaches. */
export function getLinkedEntries(cwd: string, options: IndexOptions = {}): Promise<Map<string, string[]>> {
  return withIndex(cwd, onlyStored(options), listLinked);
}

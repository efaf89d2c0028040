import * as search from "@whytrail/search";
import { cache } from "react";

// A long history shows its newest commits at once, and the rest are read in the background.
const PARTIAL = { partial: true };
let readingRest = false;

/** Read once for a request, and before any entries, so that a page is never older than its revision. */
export const readOverview = cache(async (root: string): Promise<search.Overview> => {
  const overview = await search.getOverview(root, PARTIAL);
  if (overview.unread && !readingRest) {
    readingRest = true;
    const done = (): void => {
      readingRest = false;
    };
    // After a failure the page still says how much is unread, and the next request tries again.
    void search.updateSearchIndex(root).then(done, done);
  }
  return overview;
});

export const findEntriesSoFar = (root: string, query: search.EntryQuery) =>
  search.findEntries(root, query, PARTIAL);

export const getActivitySoFar = (root: string, query: search.EntryQuery) =>
  search.getActivity(root, query, PARTIAL);

/** An author's whole name means that person alone: Dan, and not Jordan too. Other text is a part of a name or address. */
export async function withExactAuthor(root: string, query: search.EntryQuery): Promise<search.EntryQuery> {
  const { author: authorName, ...rest } = query;
  const isName = authorName && (await findEntriesSoFar(root, { authorName, limit: 1 })).total > 0;
  return isName ? { ...rest, authorName } : query;
}

export async function findEntryDetail(root: string, id: string): Promise<search.EntryDetail | undefined> {
  return (await search.getEntry(root, id, PARTIAL)) ?? search.getEntry(root, id);
}

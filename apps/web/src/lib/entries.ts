import * as search from "@whytrail/search";
import { cache } from "react";

// Before `init`, a long history shows its newest commits at once, and the rest are read in the background.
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

export async function findEntryDetail(root: string, id: string): Promise<search.EntryDetail | undefined> {
  return (await search.getEntry(root, id, PARTIAL)) ?? search.getEntry(root, id);
}

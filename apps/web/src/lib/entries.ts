import { dirname } from "node:path";
import * as search from "@whytrail/search";
import { allowReaderThread } from "@whytrail/search/thread";
import { cache } from "react";
import { getLaunch } from "../server/launch.ts";
import { sharedSearch } from "./search.ts";

// A long history shows its newest commits at once, and the rest are read in the background.
const PARTIAL = { partial: true };

/** Read once for a request, and before any entries, so that a page is never older than its revision. */
export const readOverview = cache(async (root: string): Promise<search.Overview> => {
  const overview = await search.getOverview(root, PARTIAL);
  if (overview.unread) {
    const launch = getLaunch();
    if (launch) allowReaderThread(dirname(launch.worker));
    search.readRestInBackground(root);
  }
  return overview;
});

export const findEntriesSoFar = (root: string, query: search.EntryQuery) =>
  sharedSearch.findEntries(root, query, PARTIAL);

export const getActivitySoFar = (root: string, query: search.EntryQuery) =>
  search.getActivity(root, query, PARTIAL);

/** An author's whole name means that person alone: Dan, and not Jordan too. Other text is a part of a name or address. */
export async function withExactAuthor(root: string, query: search.EntryQuery): Promise<search.EntryQuery> {
  const { author: authorName, ...rest } = query;
  const isName = authorName && (await findEntriesSoFar(root, { authorName, limit: 1 })).total > 0;
  return isName ? { ...rest, authorName } : query;
}

export async function findEntryDetail(root: string, id: string): Promise<search.EntryDetail | undefined> {
  return sharedSearch.getEntry(root, id, PARTIAL);
}

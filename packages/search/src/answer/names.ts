import { shortId, splitRef } from "@whytrail/history";
import type { FoundEntry } from "../types.ts";

export { shortId, shortRef } from "@whytrail/history";

export const shortSha = (sha: string): string => sha.slice(0, 8);

/**
 * The words that name an entry to a person. Ids look like SHAs, so each is labelled, and the one that git takes is
 * first. An id that was made from the SHA ends in it, and is not said twice.
 */
export function entryNames(id: string, sha: string | undefined): string[] {
  if (!sha) return [`entry ${shortId(id)}`];
  return [`commit ${shortSha(sha)}`, ...(shortId(id) === shortSha(sha) ? [] : [`entry ${shortId(id)}`])];
}

/** The commit of an entry that this one links to. `id` may be as it was typed: the start or the end of one. */
export function linkedCommit({ linked_commits = {} }: FoundEntry, id: string): string | undefined {
  const typed = splitRef(id).id.toLowerCase();
  const fits = (whole: string): boolean => whole.startsWith(typed) || whole.endsWith(typed);
  return Object.entries(linked_commits).find(([whole]) => fits(whole.toLowerCase()))?.[1];
}

/** A whole id for a document, with its commit. */
export const idWithCommit = (id: string, sha: string | undefined): string =>
  `entry ${id}${sha ? ` (commit ${shortSha(sha)})` : ""}`;

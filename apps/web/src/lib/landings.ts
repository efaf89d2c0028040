import type { FoundEntry } from "@whytrail/search";

/** Entries that landed in one commit. */
export type Landing = [FoundEntry, ...FoundEntry[]];

/**
 * Groups entries by commit, each group at the place of its first entry. An entry with no known commit is a group
 * of its own.
 */
export function byLanding(entries: FoundEntry[]): Landing[] {
  const landings = new Map<string | FoundEntry, Landing>();
  for (const entry of entries) {
    const key = entry.git.commit_sha ?? entry;
    const landing = landings.get(key);
    if (landing) landing.push(entry);
    else landings.set(key, [entry]);
  }
  return [...landings.values()];
}

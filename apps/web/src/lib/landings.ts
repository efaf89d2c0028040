import type { FoundEntry } from "@whytrail/search";

/** Entries that landed in one commit. */
export type Landing = [FoundEntry, ...FoundEntry[]];

/** Each commit stands where its first entry did. An entry with no known commit stands alone. */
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

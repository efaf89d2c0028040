import type { FoundEntry } from "@whytrail/search";

/** Entries that landed in one commit. */
export type CommitGroup = [FoundEntry, ...FoundEntry[]];

/**
 * Groups entries by commit, each group at the place of its first entry. An entry with no known commit is a group
 * of its own.
 */
export function groupByCommit(entries: FoundEntry[]): CommitGroup[] {
  const groups = new Map<string | FoundEntry, CommitGroup>();
  for (const entry of entries) {
    const key = entry.git.commit_sha ?? entry;
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return [...groups.values()];
}

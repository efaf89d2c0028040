import { type Commit, commitMessage } from "@whytrail/git";
import { contextRefs, entryIdsOnLines, lowerCaseId, readTrailers } from "@whytrail/history";
import { describesEarlierCommit } from "../plan/find-inherited.ts";
import type { HistoryDelta, HistoryLine } from "../plan/history-delta.ts";

/**
 * By each rewritten commit that has no trailer, the lines about it that later commits of the rebase stored. Only its
 * old SHA ties them to it, so they must move into it.
 */
export function linesStoredLater(
  picks: readonly { sources: readonly Commit[]; delta: HistoryDelta }[],
): Map<string, HistoryLine[]> {
  const untrailed = picks
    .flatMap(({ sources }) => sources)
    .filter((source) => readTrailers(commitMessage(source)).ids.length === 0);
  const found = new Map(untrailed.map(({ oid }): [string, HistoryLine[]] => [oid, []]));
  // A commit that forgets an entry would not remove it from its new place.
  const removed = new Set(picks.flatMap(({ delta }) => entryIdsOnLines(delta.removed)));
  for (const line of picks.flatMap(({ delta }) => delta.added).filter(describesEarlierCommit)) {
    const { entry } = line;
    if (entry && contextRefs(entry).length === 0 && !removed.has(lowerCaseId(entry)))
      found.get(entry.git.commit_sha ?? "")?.push(line);
  }
  return found;
}

import type { Repo } from "@whytrail/git";
import {
  ANY_COMMIT,
  carriedFolder,
  isOwnEntry,
  listPending,
  parseEntryLine,
  pendingFolder,
  redactLine,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";

export function addPendingLines(
  { repo, redactor, now }: WriteContext,
  commit: string,
  lines: readonly string[],
): void {
  const name = pendingName(now, commit);
  const earlier = listPending(repo).find((pending) => pending.name === name)?.lines ?? [];
  const all = [...earlier, ...lines.map((line) => redactLine(line, redactor))];
  if (all.length > 0) pendingFolder.save(repo, { name, commit, lines: all });
}

/** Removes from a commit's pending records the entries that it now holds itself. */
export function removeFromPending(repo: Repo, commit: string, ids: readonly string[]): void {
  for (const pending of ids.length > 0
    ? listPending(repo).filter((record) => record.commit === commit)
    : []) {
    const lines = pending.lines.filter(
      (line) => !ids.includes(parseEntryLine(line)?.context_id.toLowerCase() ?? ""),
    );
    if (lines.length > 0) pendingFolder.save(repo, { ...pending, lines });
    else pendingFolder.remove(repo, pending.name);
  }
}

/** Points pending and carried lines at the new ids of their rewritten commits. */
export function retargetPending(
  { repo, redactor }: Pick<WriteContext, "repo" | "redactor">,
  newIds: ReadonlyMap<string, string>,
  revise = (line: string): string => line,
): void {
  const renamed = (oid: string): string => newIds.get(oid) ?? oid;
  const follow = (line: string): string => {
    const entry = parseEntryLine(line);
    const sha = entry && isOwnEntry(entry) && newIds.get(entry.git.commit_sha ?? "");
    return sha ? JSON.stringify(withCommitSha(entry, sha)) : line;
  };
  for (const pending of listPending(repo)) {
    const followed = {
      ...pending,
      commit: renamed(pending.commit),
      lines: pending.lines.map((line) => redactLine(revise(follow(line)), redactor)),
    };
    if (JSON.stringify(followed) !== JSON.stringify(pending)) pendingFolder.save(repo, followed);
  }
  for (const carried of carriedFolder.read(repo).records.filter(({ commit }) => newIds.has(commit))) {
    const lines = carried.lines.map((line) => redactLine(follow(line), redactor));
    carriedFolder.save(repo, { ...carried, commit: renamed(carried.commit), lines });
  }
}

/** Pending records sort by their names, oldest first. */
export const pendingName = (now: Date, commit: string): string =>
  `${now.getTime()}-${commit === ANY_COMMIT ? "any" : commit.slice(0, 12)}`;

import { ancestorsAmong, gitRecords, type Repo } from "@whytrail/git";
import {
  ANY_COMMIT,
  isHistoryPath,
  listPending,
  lowerCaseId,
  parseEntryLine,
  readTrailers,
  type WriteContext,
} from "@whytrail/history";
import { describesCommit } from "../plan/find-inherited.ts";
import { retargetPending } from "./records.ts";

/** How far back a commit that was made without the hooks is noticed. */
const COMMITS_READ = 300;

export interface RecentMessage {
  oid: string;
  message: string;
}

export async function recentMessages(repo: Repo, from: string): Promise<RecentMessage[]> {
  const log = [
    "log",
    "-z",
    `-${COMMITS_READ}`,
    "--no-merges",
    "--no-show-signature",
    "--format=%H %B",
    from,
    "--",
  ];
  return (await gitRecords(repo.root, log)).map((record) => {
    const space = record.indexOf(" ");
    return { oid: record.slice(0, space), message: record.slice(space + 1) };
  });
}

/**
 * A squash or rebase on the code host runs no hook. This moves pending entries to the new commit whose message names
 * them or, where the host kept only a title, to the one that made the same change.
 */
export async function followHostRewrites(
  scope: Pick<WriteContext, "repo" | "store" | "redactor">,
  tip: string,
  recent: readonly RecentMessage[],
): Promise<void> {
  const { repo, store } = scope;
  const records = listPending(repo).filter(({ commit }) => commit !== ANY_COMMIT);
  const commits = records.map((record) => record.commit);
  // A commit with a record of its own was made here, by a pick or from a copied message.
  const arrived = records.length > 0 ? recent.filter(({ oid }) => !commits.includes(oid)) : [];
  if (arrived.length === 0) return;
  const behind = await ancestorsAmong(repo.root, store.reader, commits, tip);
  const namedBy = new Map(
    arrived.flatMap(({ oid, message }) => readTrailers(message).ids.map((id) => [id, oid])),
  );
  const newIds = new Map<string, string>();
  let written: Map<string, Set<string>> | undefined;
  for (const { commit, lines } of records.filter((record) => !behind.has(record.commit))) {
    const ids = lines
      .flatMap((line) => (describesCommit(line, commit) && parseEntryLine(line)) || [])
      .map(lowerCaseId);
    let target = ids.map((id) => namedBy.get(id)).find(Boolean);
    if (!target && ids.length > 0) {
      written ??= await filesWritten(repo, [...commits, ...arrived.map(({ oid }) => oid)]);
      const same = arrived.flatMap(({ oid }) =>
        makesSameChange(written?.get(oid), written?.get(commit), ids) ? oid : [],
      );
      // A revert writes the same blobs as one of its ancestors, which is no copy of it.
      const earlier = await ancestorsAmong(repo.root, store.reader, same, commit);
      target = same.findLast((oid) => !earlier.has(oid));
    }
    if (target) newIds.set(commit, target);
  }
  if (newIds.size > 0) retargetPending(scope, newIds);
}

/** Whether a commit wrote the file of one of these entries, or all of the other's code. */
function makesSameChange(
  copy: ReadonlySet<string> = new Set(),
  original: ReadonlySet<string> = new Set(),
  ids: readonly string[],
): boolean {
  const code = [...original].filter((file) => !isHistoryPath(file));
  return (
    [...original].some((file) => copy.has(file) && ids.some((id) => file.includes(`/${id}.jsonl`))) ||
    (code.length > 0 && code.every((file) => copy.has(file)))
  );
}

/** By commit, the path and the new blob of each file that it changed. A commit that git has pruned is left out. */
async function filesWritten(repo: Repo, commits: readonly string[]): Promise<Map<string, Set<string>>> {
  const args = ["diff-tree", "--stdin", "-r", "-z", "--no-renames", "--no-abbrev"];
  const fields = await gitRecords(repo.root, args, { input: `${commits.join("\n")}\n` });
  const written = new Map<string, Set<string>>();
  let files = new Set<string>();
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] as string;
    if (field.startsWith(":")) files.add(`${fields[++at]} ${field.split(" ")[3]}`);
    else {
      files = new Set();
      written.set(field, files);
    }
  }
  return written;
}

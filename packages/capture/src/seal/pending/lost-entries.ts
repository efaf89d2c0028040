import { loadCommit, ObjectReader, ObjectStore, type Repo } from "@whytrail/git";
import {
  ANY_COMMIT,
  carriedFolder,
  entryIdsOnLines,
  isLeftoverWaiting,
  leftoverFolder,
  listPending,
  lowerCaseId,
  type Pending,
  parseEntryLine,
  pendingCommitsAt,
  pendingFolder,
  redactLine,
  removeLeftover,
  revisionTime,
  stopWatching,
  storedRevisions,
} from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { parentTreeOf } from "../git/commits.ts";
import { historyDelta } from "../plan/history-delta.ts";
import { followHostRewrites, type RecentMessage, recentMessages } from "./host-rewrites.ts";
import { carriedExperiments, isHeldElsewhere, wentWithItsBranch } from "./standalone.ts";

const CARRIED_KEPT_MS = 90 * 24 * 3600 * 1000;

interface Scope {
  repo: Repo;
  store: ObjectStore;
  redactor: Redactor;
}

/** Records that the commit `heldBy` now holds these pending lines, so that they can be recovered if it is dropped. */
export function markCarried(repo: Repo, records: readonly Pending[], heldBy: string): void {
  for (const { name, commit, lines } of records) {
    carriedFolder.save(repo, { name, commit, lines, heldBy, carriedAt: new Date().toISOString() });
    pendingFolder.remove(repo, name);
  }
}

/**
 * Makes pending again the entries that `tip` should have and lacks: those that a code host or a teammate reverted with
 * the code, and those whose carrying commit was dropped. Messages are read from `searchFrom` back.
 */
export async function recoverLostEntries(
  scope: Scope,
  tip: string,
  searchFrom: string | undefined,
): Promise<void> {
  const { repo, store } = scope;
  const recent = searchFrom ? await recentMessages(repo, searchFrom) : [];
  await followHostRewrites(scope, tip, recent);
  await clearLeftovers(repo, tip);
  const pending = listPending(repo);
  const carried = carriedFolder.read(repo).records;
  const known = new Set([...pending, ...carried].map((record) => record.name));
  const others = await findRevertedEntries(scope, recent, known);
  const commits = [
    ...carried.flatMap((record) => [record.commit, record.heldBy]),
    ...others.map((record) => record.commit),
  ];
  const behind = await pendingCommitsAt(repo, store.reader, commits, tip);
  for (const { name, heldBy, carriedAt } of carried) {
    if (behind.has(heldBy) && Date.now() - Date.parse(carriedAt) > CARRIED_KEPT_MS)
      carriedFolder.remove(repo, name);
  }
  const doubtful = [...carried.filter((record) => !behind.has(record.heldBy)), ...others].filter((record) =>
    behind.has(record.commit),
  );
  const entriesOf = ({ lines }: Pick<Pending, "lines">) =>
    lines.map((text) => ({ text, entry: parseEntryLine(text) }));
  const stored = await storedRevisions(repo.root, tip, entryIdsOnLines(doubtful.flatMap(entriesOf)));
  const waiting = new Set(pending.flatMap((record) => record.lines));
  for (const { name, commit, ...record } of doubtful) {
    const lacking = entriesOf(record).filter(
      ({ entry }) => entry && (stored.get(lowerCaseId(entry)) ?? -1) < revisionTime(entry),
    );
    const lines = lacking.map((line) => line.text).filter((text) => !waiting.has(text));
    if (lacking.length === 0) markCarried(repo, [{ name, commit, lines: record.lines }], tip);
    if (lines.length === 0) continue;
    const isStandalone = commit === ANY_COMMIT && "heldBy" in record;
    if (isStandalone && (await isHeldElsewhere(repo, record))) continue;
    const isGivenUp = isStandalone && (await wentWithItsBranch(repo, record));
    if (!isGivenUp) pendingFolder.save(repo, { name, commit, lines });
    carriedFolder.remove(repo, name);
  }
}

/** Removes the leftovers whose commit has come back, as by a pull, and stops watching the files of those that have expired. */
async function clearLeftovers(repo: Repo, tip: string): Promise<void> {
  const now = new Date();
  const all = leftoverFolder.read(repo).records;
  for (const { name } of all.filter((leftover) => !isLeftoverWaiting(leftover, now)))
    stopWatching(repo, name);
  // A reset sets an entry aside just before it moves HEAD.
  const settled = all.filter(
    (leftover) => isLeftoverWaiting(leftover, now) && now.getTime() - Date.parse(leftover.leftAt) > 10_000,
  );
  const stored = await storedRevisions(
    repo.root,
    tip,
    settled.map(({ name }) => name),
  );
  for (const { name, lines } of settled) {
    const own = lines
      .flatMap((line) => parseEntryLine(line) ?? [])
      .filter((entry) => lowerCaseId(entry) === name);
    if ((stored.get(name) ?? -1) >= Math.max(0, ...own.map(revisionTime))) removeLeftover(repo, name);
  }
}

/**
 * For search and other readers: recovers the entries that `tip` lacks, and returns the pending lines of `tip` and its
 * ancestors.
 */
export async function pendingLinesAt(repo: Repo, redactor: Redactor, tip: string): Promise<string[]> {
  const objects = new ObjectReader(repo.root);
  try {
    // A git directory that cannot be written still has its pending entries read.
    await recoverLostEntries(
      { repo, redactor, store: new ObjectStore(repo.root, objects, tip) },
      tip,
      tip,
    ).catch(() => {});
    const records = listPending(repo);
    const behind = await pendingCommitsAt(
      repo,
      objects,
      records.map((record) => record.commit),
      tip,
    );
    return [
      ...records.flatMap((record) => (behind.has(record.commit) ? record.lines : [])),
      ...carriedExperiments(repo),
    ];
  } finally {
    objects.close();
  }
}

async function findRevertedEntries(
  { store, redactor }: Scope,
  recent: readonly RecentMessage[],
  known: ReadonlySet<string>,
): Promise<Pending[]> {
  const records: Pending[] = [];
  for (const { oid, message } of recent) {
    if (!/^revert|\nThis reverts commit /i.test(message) || known.has(`reverted-${oid}`)) continue;
    const commit = await loadCommit(store, oid);
    const { removed } = await historyDelta(store, await parentTreeOf(store, commit), commit.tree);
    const lines = removed.flatMap(({ text, entry }) => (entry ? [redactLine(text, redactor)] : []));
    if (lines.length > 0) records.push({ name: `reverted-${oid}`, commit: oid, lines });
  }
  return records;
}

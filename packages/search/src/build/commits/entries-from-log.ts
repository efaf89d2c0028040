import { git, shallowBoundary } from "@whytrail/git";
import { type NormalEntry, stableId } from "@whytrail/history";
import { NO_ENTRY } from "../../db/schema.ts";
import type { Build, Pace } from "../context.ts";
import { specialSource, versionWriter } from "../entries/versions.ts";
import type { Chosen } from "./choose-commits.ts";
import { titleHash } from "./message-facts.ts";
import type { CommitToRead } from "./read/describe-commits.ts";
import type { CommitRow } from "./sync-commits.ts";

/** A history of this many commits is read whole before its first answer. */
const SMALL_HISTORY = 6000;
/** How many commits one transaction takes, and how many of them a short command may read from git. */
const SLICE = 1500;
const SHORT_SLICE = 100;

interface UnreadCommit {
  sha: string;
  authored: string;
  merge: number;
  /** Null, unless it was read without its diff. */
  version: number | null;
}

export function countUnread({ db }: Build): number {
  return db.$client.prepare<[], number>("select count(*) from commits where unread = 1").pluck().get() ?? 0;
}

/** A small history is read whole, even when a part would do. */
export function paceFor({ db }: Build, asked: Pace): Pace {
  if (asked !== "slice") return asked;
  return db.$client.prepare(`select 1 from commits limit 1 offset ${SMALL_HISTORY}`).get() ? "slice" : "all";
}

/** Storing the list of a long history takes a while, in which the thread can read what the first answer needs. */
export async function startReading(
  build: Build,
  listed: readonly CommitRow[],
  chosen: () => string[],
): Promise<void> {
  if (listed.length <= SMALL_HISTORY) return;
  const toRead = await depthFinder(build);
  const isChosen = new Set(chosen());
  const wanted = listed
    .filter(({ sha }, at) => at < SHORT_SLICE || isChosen.has(sha))
    .map(({ sha, authored, parents }) => toRead({ sha, authored, merge: Number(parents.length > 1) }));
  const cached = build.cache.get(wanted);
  build.reader.readAhead(wanted.filter(({ sha }) => !cached.has(sha)));
}

/** Makes entries of the `chosen` commits, and of a slice of the newest that wait. False if there were none. */
export async function makeEntriesFromLog(build: Build, pace: Pace, chosen: Chosen): Promise<boolean> {
  const { db, cache, reader } = build;
  const unread = "select sha, authored, merge, version from commits where unread = 1";
  const bySha = db.$client.prepare<[string], UnreadCommit>(`${unread} and sha = ?`);
  const among = (shas: string[]): UnreadCommit[] => shas.flatMap((sha) => bySha.get(sha) ?? []);
  const newest = db.$client
    .prepare<[number], UnreadCommit>(`${unread} order by seq desc limit ?`)
    .all({ all: 2 * SLICE, slice: SLICE, glance: SLICE, none: 0 }[pace]);
  const [whole, skimmed] = [
    among(chosen.whole),
    among(chosen.skimmed).filter(({ version }) => version === null),
  ];
  if (newest.length + whole.length + skimmed.length === 0) return false;

  const toRead = await depthFinder(build);
  const cached = cache.get([...newest, ...whole, ...skimmed].map(toRead));
  const isNew = ({ sha }: { sha: string }): boolean => !cached.has(sha);
  const tooFar = pace === "all" ? undefined : newest.filter(isNew)[SHORT_SLICE];
  const slice = newest.slice(0, tooFar ? newest.indexOf(tooFar) : SLICE);
  const rows = new Map([...slice, ...whole].map((row) => [row.sha, row]));
  const fresh = [...rows.values()].filter(isNew).map(toRead);
  const light = skimmed.filter((row) => !rows.has(row.sha) && isNew(row) && toRead(row).depth === "diff");
  const isLight = new Set(light.map(({ sha }) => sha));
  for (const row of skimmed) {
    if (!rows.has(row.sha) && isNew(row) && !isLight.has(row.sha)) fresh.push(toRead(row));
    rows.set(row.sha, row);
  }
  const next = newest.slice(SLICE).filter(isNew).map(toRead);
  reader.keepOnly([...fresh, ...next]);
  const reading = reader.read([
    ...fresh,
    ...light.map((row): CommitToRead => ({ ...toRead(row), depth: "names" })),
  ]);
  reader.readAhead(next);
  const made = await reading;
  dropRepeatedTitles(build, made, rows.values());
  cache.put(
    fresh.flatMap((commit) => (made.has(commit.sha) ? { ...commit, json: made.get(commit.sha) ?? "" } : [])),
  );

  const total = db.$client.prepare<[], number>("select count(*) from commits").pluck().get() ?? 0;
  let done = total - countUnread(build);
  const save = commitEntryWriter(build);
  for (const row of rows.values()) {
    save(row, cached.get(row.sha) ?? made.get(row.sha) ?? "", isLight.has(row.sha));
    await build.progress("Reading git log", ++done, total);
  }
  return true;
}

/** Says how deep each commit can be read. In a partial clone, a diff would fetch the old files. */
export async function depthFinder({
  repo,
}: Pick<Build, "repo">): Promise<(row: Omit<UnreadCommit, "version">) => CommitToRead> {
  const promisors = ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"];
  const isPartial = Boolean(await git(repo.root, promisors, { okCodes: [1] }));
  const edge = shallowBoundary(repo);
  return ({ sha, authored, merge }) => ({
    sha,
    authored,
    depth: edge.has(sha) ? "edge" : merge ? "message" : isPartial ? "names" : "diff",
  });
}

function commitEntryWriter(build: Build): (row: UnreadCommit, json: string, isSkimmed: boolean) => void {
  const client = build.db.$client;
  const source = specialSource(build, "git-log").id;
  const versions = versionWriter(build);
  const save = client.prepare("update commits set version = ?, unread = ? where sha = ?");
  const unplace = client.prepare("delete from places where version = ?");
  return ({ sha, authored, version }, json, isSkimmed) => {
    const key = stableId(sha, authored);
    if (version) {
      unplace.run(version);
      build.touched.add(key);
    }
    save.run(json ? versions.addRedacted(source, key, json) : NO_ENTRY, Number(isSkimmed), sha);
  };
}

/** Empties the entries of merges that only repeat a commit's title, which would outlive forgetting that commit. */
function dropRepeatedTitles({ db }: Build, made: Map<string, string>, rows: Iterable<UnreadCommit>): void {
  const titled = db.$client.prepare("select 1 from commits where title = ? and not merge");
  // A pull request of one commit is merged under that commit's title.
  const onlyRepeatsTitle = ({ entry, extras }: NormalEntry): boolean =>
    !extras &&
    entry.decisions.every(({ rationale }) => entry.summary.includes(rationale)) &&
    titled.get(titleHash(entry.summary)) !== undefined;
  for (const { sha, merge } of rows) {
    const json = merge && made.get(sha);
    if (json && onlyRepeatsTitle(JSON.parse(json))) made.set(sha, "");
  }
}

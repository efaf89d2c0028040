import { git, shallowBoundary } from "@whytrail/git";
import { type NormalEntry, stableId } from "@whytrail/history";
import { count, desc, isNull } from "drizzle-orm";
import { commits, NO_ENTRY } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import { specialSource, versionWriter } from "../entries/versions.ts";
import { titleHash } from "./message-facts.ts";
import { type CommitToRead, describeCommits } from "./read/describe-commits.ts";

const COMMITS_IN_SLICE = 2000;

export function countUnread({ db }: Build): number {
  return db.select({ total: count() }).from(commits).where(isNull(commits.version)).get()?.total ?? 0;
}

/** Makes entries of the newest commits that have none yet. Each call reads one slice. */
export async function makeEntriesFromLog(build: Build): Promise<void> {
  const { db, repo, redactor } = build;
  const waiting = db
    .select({ sha: commits.sha, authored: commits.authored, merge: commits.merge })
    .from(commits)
    .where(isNull(commits.version))
    .orderBy(desc(commits.seq))
    .limit(COMMITS_IN_SLICE)
    .all();
  if (waiting.length === 0) return;
  const promisors = ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"];
  const isPartial = Boolean(await git(repo.root, promisors, { okCodes: [1] }));
  const edge = shallowBoundary(repo);
  const wanted = waiting.map(
    ({ sha, authored, merge }): CommitToRead => ({
      sha,
      authored,
      depth: merge || edge.has(sha) ? "message" : isPartial ? "names" : "diff",
    }),
  );
  const rows = new Map(waiting.map((row) => [row.sha, row]));
  const total = db.select({ total: count() }).from(commits).get()?.total ?? 0;
  let done = total - countUnread(build);
  const source = specialSource(build, "git-log").id;
  const versions = versionWriter(build);
  const save = db.$client.prepare("update commits set version = ? where sha = ?");
  const titled = db.$client.prepare("select 1 from commits where title = ? and not merge");
  const onlyRepeatsTitle = ({ entry, extras }: NormalEntry): boolean =>
    !extras &&
    !entry.decisions.some(({ rationale }) => rationale) &&
    Boolean(titled.get(titleHash(entry.summary)));
  // Mark all as read first, or a commit that git does not list would stay unread for ever.
  for (const sha of rows.keys()) save.run(NO_ENTRY, sha);
  for await (const [sha, json] of describeCommits(repo, redactor, wanted)) {
    const row = rows.get(sha);
    if (!row || !json || (row.merge && onlyRepeatsTitle(JSON.parse(json)))) continue;
    save.run(versions.addRedacted(source, stableId(sha, row.authored), json), sha);
    await build.progress("Reading git log", ++done, total);
  }
}

import { extractCommit, extractMessage, type Findings, readChangesToExtract } from "@whytrail/extract";
import { GitError, git, ObjectReader, shallowBoundary } from "@whytrail/git";
import { count, desc, isNull } from "drizzle-orm";
import { commits } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import { specialSource, versionWriter } from "../entries/versions.ts";
import { commitEntry } from "./commit-entry.ts";
import { type LoggedCommit, logCommits, MAX_MESSAGE } from "./commit-log.ts";

const COMMITS_WITH_DIFFS = 200;
const COMMITS_IN_SLICE = 2000;
const DIFFS_AT_ONCE = 4;

export function countUnread({ db }: Build): number {
  return db.select({ total: count() }).from(commits).where(isNull(commits.version)).get()?.total ?? 0;
}

/** Before `init`: makes entries of the newest commits that have none yet. Each call reads one slice. */
export async function makeEntriesFromLog(build: Build): Promise<void> {
  const { db, repo } = build;
  const waiting = db
    .select({ sha: commits.sha, authored: commits.authored })
    .from(commits)
    .where(isNull(commits.version))
    .orderBy(desc(commits.seq))
    .limit(COMMITS_IN_SLICE)
    .all();
  if (waiting.length === 0) return;
  const dates = new Map(waiting.map(({ sha, authored }) => [sha, authored]));
  const withDiffs = await commitsWorthDiffing(build);
  const total = db.select({ total: count() }).from(commits).get()?.total ?? 0;
  let done = total - countUnread(build);
  const source = specialSource(build, "git-log").id;
  const versions = versionWriter(build);
  const save = db.$client.prepare("update commits set version = ? where sha = ?");
  const objects = new ObjectReader(repo.root);
  const edge = shallowBoundary(repo);
  const describe = async (logged: LoggedCommit): Promise<void> => {
    const { sha } = logged;
    // Redact first: extraction splits and shortens text, and half a secret would no longer be recognised.
    const commit = { ...logged, message: build.redactor.text(logged.message).slice(0, MAX_MESSAGE) };
    if (edge.has(sha)) commit.files = [];
    // Once the clone is deepened, the same commit gives another entry.
    const text = edge.has(sha) ? `${sha} shallow` : sha;
    const hasDiff = withDiffs.has(sha) && commit.files.length > 0;
    const findings =
      (hasDiff && (await readWithDiff(build, objects, commit))) || extractMessage(commit.message);
    save.run(versions.add(source, text, commitEntry(commit, dates.get(sha) ?? "", findings)) ?? 0, sha);
  };
  try {
    // Mark all as read first, or a commit that git does not list would stay unread for ever.
    for (const sha of dates.keys()) save.run(0, sha);
    const batch: LoggedCommit[] = [];
    for await (const commit of logCommits(repo, [...dates.keys()])) {
      if (batch.push(commit) === DIFFS_AT_ONCE) await Promise.all(batch.splice(0).map(describe));
      await build.progress("Reading git log", ++done, total);
    }
    await Promise.all(batch.map(describe));
  } finally {
    objects.close();
  }
}

/** The newest commits. None in a partial clone, where a diff would fetch the old files. */
async function commitsWorthDiffing({ db, repo }: Build): Promise<Set<string>> {
  const promisors = ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"];
  if (await git(repo.root, promisors, { okCodes: [1] })) return new Set();
  const newest = db
    .select({ sha: commits.sha })
    .from(commits)
    .orderBy(desc(commits.seq))
    .limit(COMMITS_WITH_DIFFS);
  return new Set(newest.all().map(({ sha }) => sha));
}

async function readWithDiff(
  { repo, redactor }: Build,
  objects: ObjectReader,
  { sha, parent, message }: LoggedCommit,
): Promise<Findings | undefined> {
  try {
    return extractCommit(
      { message, changes: await readChangesToExtract(repo, objects, parent, sha) },
      redactor,
    );
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

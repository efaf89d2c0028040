import { GitError, ObjectReader, streamGit } from "@whytrail/git";
import { isHistoryPath } from "@whytrail/history";
import { extractCommit, extractMessage, type Findings, readChanges } from "@whytrail/history/extract";
import type { NormalEntry } from "@whytrail/history/read";
import { count, desc, isNull } from "drizzle-orm";
import { commits } from "../db/schema.ts";
import { type Build, OFFLINE, PLAIN_LOG } from "./context.ts";
import { nulRecords } from "./log-records.ts";
import { specialSource, versionWriter } from "./versions.ts";

const COMMITS_WITH_DIFFS = 200;
const COMMITS_AT_ONCE = 2000;
const MAX_FILES = 1000;
const MAX_MESSAGE = 256 * 1024;

interface LoggedCommit {
  sha: string;
  parent: string | undefined;
  date: string;
  message: string;
  files: string[];
}

export function countUnread({ db }: Build): number {
  return db.select({ total: count() }).from(commits).where(isNull(commits.version)).get()?.total ?? 0;
}

/** Before `init`: makes entries of the newest commits that have none yet. Each call reads one slice. */
export async function describeCommits(build: Build): Promise<void> {
  const { db, repo, redactor } = build;
  const newest = db
    .select({ sha: commits.sha, authored: commits.authored })
    .from(commits)
    .orderBy(desc(commits.seq))
    .$dynamic();
  const recent = new Set(
    newest
      .limit(COMMITS_WITH_DIFFS)
      .all()
      .map(({ sha }) => sha),
  );
  const waiting = newest.where(isNull(commits.version)).limit(COMMITS_AT_ONCE).all();
  if (waiting.length === 0) return;
  const total = db.select({ total: count() }).from(commits).get()?.total ?? 0;
  let done = total - countUnread(build);
  const source = specialSource(build, "git-log").id;
  const versions = versionWriter(build);
  const save = db.$client.prepare("update commits set version = ? where sha = ?");
  const objects = new ObjectReader(repo.root);
  const findingsOf = async ({ sha, parent, message }: LoggedCommit): Promise<Findings> => {
    try {
      if (recent.has(sha))
        return extractCommit({ message, changes: await readChanges(repo, objects, parent, sha) }, redactor);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
    return extractMessage(message);
  };
  try {
    for (const { sha } of waiting) save.run(0, sha);
    for await (const commit of logCommits(build, waiting)) {
      // Extraction shortens text, and half a secret would no longer be recognised.
      commit.message = redactor.text(commit.message).slice(0, MAX_MESSAGE);
      save.run(versions.add(source, commit.sha, toEntry(commit, await findingsOf(commit))) ?? 0, commit.sha);
      if (++done % 64 === 0) await build.progress("Reading git log", done, total);
    }
  } finally {
    objects.close();
  }
}

async function* logCommits(
  { repo }: Build,
  wanted: { sha: string; authored: string }[],
): AsyncGenerator<LoggedCommit> {
  const dates = new Map(wanted.map(({ sha, authored }) => [sha, authored]));
  const input = wanted.map(({ sha }) => `${sha}\n`).join("");
  const files = ["--name-only", "--root", "--no-renames", "--no-relative"];
  // No path starts with a slash, so that marks a commit.
  const log = [...PLAIN_LOG, "--no-walk=unsorted", "--stdin", ...files, "--format=/%H %P%n%B", "--"];
  let commit: LoggedCommit | undefined;
  for await (const records of nulRecords(streamGit(repo.root, log, { ...OFFLINE, input }))) {
    for (const record of records) {
      if (record.startsWith("/")) {
        if (commit) yield commit;
        const end = record.indexOf("\n");
        const [sha = "", parent] = record.slice(1, end).split(" ");
        commit = {
          sha,
          parent: parent || undefined,
          date: dates.get(sha) ?? "",
          message: record.slice(end + 1),
          files: [],
        };
      } else if (record) commit?.files.push(commit.files.length === 0 ? record.replace(/^\n/, "") : record);
    }
  }
  if (commit) yield commit;
}

/** A UUIDv7 of the commit's date and SHA, so that it is the same in every clone. It ends in the SHA's start. */
export function commitEntryId(sha: string, date: string): string {
  const time = Math.max(Date.parse(date) || 0, 0)
    .toString(16)
    .padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${sha.slice(8, 11)}-8${sha.slice(11, 14)}-${sha.slice(14, 18)}${sha.slice(0, 8)}`;
}

function toEntry(
  { sha, date, message, files: touched }: LoggedCommit,
  { supersedes, ...found }: Findings,
): NormalEntry {
  const id = commitEntryId(sha, date);
  const files = touched.filter((path) => !isHistoryPath(path));
  return {
    entry: {
      schema_version: "1.0.0",
      context_id: id,
      created_at: date,
      producer: { tool: "git" },
      git: { branch: "", commit_sha: sha, trailers: { "Context-Id": id } },
      summary: (message.trimStart().split("\n", 1)[0] ?? "").trim(),
      ...found,
      changes:
        files.length > MAX_FILES ? { files: files.slice(0, MAX_FILES), file_count: files.length } : { files },
      ...(supersedes.length > 0 && { supersedes }),
      privacy: { classification: "internal", redactions_applied: true },
    },
  };
}

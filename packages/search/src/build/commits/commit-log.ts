import { GitError, type Repo, streamGit } from "@whytrail/git";
import { BUFFERED, PLAIN_LOG } from "../git-options.ts";
import { nulRecords } from "./nul-records.ts";

export interface LoggedCommit {
  sha: string;
  parent: string | undefined;
  isMerge: boolean;
  message: string;
  files: string[];
}

export const MAX_MESSAGE = 256 * 1024;
const FILE_NAMES = ["--name-only", "--root", "--no-renames", "--no-relative"];

/** The messages and the changed files of `shas`, in that order. */
export async function* logCommits(repo: Repo, shas: string[]): AsyncGenerator<LoggedCommit> {
  let done = 0;
  try {
    for await (const commit of readLog(repo, shas, FILE_NAMES)) {
      yield commit;
      done++;
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // A clone without old trees still has the messages.
    yield* logMessages(repo, shas.slice(done));
  }
}

/** The messages of `shas`, in that order, without their files. */
export const logMessages = (repo: Repo, shas: string[]): AsyncGenerator<LoggedCommit> =>
  readLog(repo, shas, []);

async function* readLog(repo: Repo, shas: string[], options: string[]): AsyncGenerator<LoggedCommit> {
  if (shas.length === 0) return;
  const input = shas.map((sha) => `${sha}\n`).join("");
  // Commits and paths share one stream. No path starts with a slash, so a slash marks a commit.
  const log = [...PLAIN_LOG, "--no-walk=unsorted", "--stdin", ...options, "--format=/%H %P%n%B", "--"];
  let commit: LoggedCommit | undefined;
  for await (const records of nulRecords(streamGit(repo.root, log, { ...BUFFERED, input }))) {
    for (const record of records) {
      if (record.startsWith("/")) {
        if (commit) yield commit;
        const end = record.indexOf("\n");
        const [sha = "", parent, other] = record.slice(1, end).split(" ");
        commit = {
          sha,
          parent: parent || undefined,
          isMerge: Boolean(other),
          message: record.slice(end + 1),
          files: [],
        };
      } else if (record) commit?.files.push(commit.files.length === 0 ? record.replace(/^\n/, "") : record);
    }
  }
  if (commit) yield commit;
}

import { GitError, gitRecords, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";

export const MAX_COMMITS = 100;

export interface RangeCommit {
  commit: string;
  message: string;
}

/** The commits of `A..B`, or the one that a revision names, oldest first and without merges. */
export async function listRangeCommits(repo: Repo, range: string): Promise<RangeCommit[]> {
  const walk = range.includes("..") ? `--max-count=${MAX_COMMITS + 1}` : "--no-walk";
  const args = [
    "log",
    "-z",
    walk,
    "--no-merges",
    "--no-show-signature",
    "--encoding=UTF-8",
    "--format=%H%n%B",
  ];
  const records = await gitRecords(repo.root, [...args, "--end-of-options", range, "--"]).catch(
    (error: unknown) => {
      if (!(error instanceof GitError)) throw error;
      throw new UserError(
        `${JSON.stringify(range)} is not a commit or a range here. Give one such as main..HEAD.`,
      );
    },
  );
  if (records.length > MAX_COMMITS) {
    throw new UserError(
      `That range has over ${MAX_COMMITS} commits, each a call to an agent. Enrich it in parts.`,
    );
  }
  return records.reverse().map((record) => {
    const end = record.indexOf("\n");
    return { commit: record.slice(0, end), message: record.slice(end + 1) };
  });
}

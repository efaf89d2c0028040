import { type Repo, shallowBoundary, streamGit } from "@whytrail/git";
import { HISTORY_DIR } from "@whytrail/history";

export interface PastCommit {
  oid: string;
  parent: string | undefined;
  /** The last millisecond of the second that git recorded. */
  authored: number;
  committed: number;
}

/** Every file's lines, since an agent edits more than the source files that an entry is read from. */
export const editDiffSettings = () => ({
  context: 0,
  maxFileBytes: 512 * 1024,
  exclude: [`${HISTORY_DIR}/`],
});

/** No path starts with a slash. */
const HEADER = /^\/(\w+) (\d*) (\d*) (\w*)$/;

/** The commits since `since` that change a wanted file, oldest first and without merges. No diff is computed. */
export async function listCommitsChanging(
  repo: Repo,
  head: string,
  since: number,
  isWanted: (path: string, commit: PastCommit) => boolean,
): Promise<PastCommit[]> {
  const walk = [
    "--no-merges",
    "--date-order",
    "--reverse",
    `--max-age=${Math.max(Math.floor(since / 1000), 0)}`,
  ];
  const form = [
    "-z",
    "--format=/%H %at %ct %P",
    "--name-only",
    "--no-renames",
    "--root",
    "--no-show-signature",
  ];
  // What such a commit changed is unknown.
  const shallow = shallowBoundary(repo);
  const commits: PastCommit[] = [];
  let commit: PastCommit | undefined;
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of streamGit(repo.root, [
    "--no-replace-objects",
    "log",
    ...walk,
    ...form,
    head,
    "--",
  ])) {
    held = Buffer.concat([held, chunk]);
    for (let end = held.indexOf(0); end >= 0; end = held.indexOf(0)) {
      const record = held.toString("utf8", 0, end).replace(/^\n/, "");
      held = held.subarray(end + 1);
      const [, oid, authored, committed, parent] = HEADER.exec(record) ?? [];
      if (oid)
        commit = { oid, parent: parent || undefined, authored: endOf(authored), committed: endOf(committed) };
      else if (commit && isWanted(record, commit) && commit !== commits.at(-1) && !shallow.has(commit.oid))
        commits.push(commit);
    }
  }
  return commits;
}

const endOf = (seconds: string | undefined): number => Number(seconds) * 1000 + 999;

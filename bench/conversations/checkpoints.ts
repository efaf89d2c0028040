import { execFileSync } from "node:child_process";

export interface LinkedCommit {
  sha: string;
  message: string;
  /** When it was first made, in milliseconds. A rebase keeps this time. */
  authoredAt: number;
  /** The blobs of its checkpoint's transcripts, one for each conversation. */
  transcripts: string[];
}

const BRANCH = "entire/checkpoints/v1";

const git = (clone: string, ...args: string[]): string =>
  execFileSync("git", ["-C", clone, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });

function transcriptsById(clone: string): Map<string, string[]> {
  const refs = [`refs/heads/${BRANCH}`, `refs/remotes/origin/${BRANCH}`];
  const [tip] = git(clone, "for-each-ref", "--format=%(objectname)", ...refs).split("\n");
  if (!tip) throw new Error(`${clone} has no branch ${BRANCH}. Give a full clone of entireio/cli.`);
  const byId = new Map<string, string[]>();
  const paths = /(\w+)\t(\w\w)\/(\w+)\/(?:\d+\/)?full\.jsonl$/gm;
  for (const [, blob = "", start, rest] of git(clone, "ls-tree", "-r", tip).matchAll(paths)) {
    byId.set(`${start}${rest}`, [...(byId.get(`${start}${rest}`) ?? []), blob]);
  }
  return byId;
}

/** The commits of every branch that name one checkpoint of the wanted half. Of rebased copies, the first is kept. */
export function linkedCommits(clone: string, isHeldOut: boolean): LinkedCommit[] {
  const transcripts = transcriptsById(clone);
  const log = git(clone, "log", "--branches", "--remotes", "--no-merges", "-z", "--format=%H %at %B");
  const commits = new Map<string, LinkedCommit>();
  for (const record of log.split("\0")) {
    const [, sha, seconds, message = ""] = /^(\w+) (\d+) (.*)/s.exec(record) ?? [];
    const [id, ...others] = new Set(message.match(/(?<=^Entire-Checkpoint: )[0-9a-f]{12}$/gm));
    if (!sha || !id || others.length > 0 || /^[89a-f]/.test(id) !== isHeldOut) continue;
    const authoredAt = Number(seconds) * 1000;
    commits.set(`${id} ${seconds}`, { sha, message, authoredAt, transcripts: transcripts.get(id) ?? [] });
  }
  return [...commits.values()];
}

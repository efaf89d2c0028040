import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, posix } from "node:path";
import { findRepo, gitRecords, type Repo } from "@whytrail/git";
import { homeFolder, isInside, UserError } from "@whytrail/system";
import { ENOUGH_LINES, type Match } from "./match.ts";

/** What the conversations did in one folder. */
export interface FolderEvidence {
  matches: readonly Match[];
  /** From the folder: every file that they edited there. */
  edited: readonly string[];
  /** Whether one of them ran `git commit` at the time of a commit that it matches. */
  madeCommit: boolean;
}

/**
 * Whether `folder` is or was a checkout of this repository. Matching lines do not show that: the same fix is often made
 * in several projects. `known` is the files of this repository.
 */
export async function isOwnFolder(
  repo: Repo,
  folder: string,
  evidence: FolderEvidence,
  known: ReadonlySet<string>,
): Promise<boolean> {
  const around = await repositoryAround(folder);
  if (
    around &&
    !(await isSameProject(
      repo,
      around,
      evidence.matches.map(({ commit }) => commit.oid),
    ))
  )
    return false;
  if (around && existsSync(folder)) return realpathSync(folder) === realpathSync(around.root);
  const isStillThere = evidence.edited.some((path) => existsSync(posix.join(folder, path)));
  return !isStillThere && wasCheckout(repo, folder, evidence, known);
}

/** Whether a conversation that ran in `folder` is another project's, and need not be read. `roots` are the first commits here. */
export async function isOtherProject(repo: Repo, folder: string, roots: readonly string[]): Promise<boolean> {
  const around = await repositoryAround(folder);
  return (
    around !== undefined && !isInside(around.root, repo.root) && !(await isSameProject(repo, around, roots))
  );
}

/** For a folder that was moved or removed: it had this repository's files, and something more ties it here. */
function wasCheckout(
  repo: Repo,
  folder: string,
  evidence: FolderEvidence,
  known: ReadonlySet<string>,
): boolean {
  const { matches, edited, madeCommit } = evidence;
  if (edited.filter((path) => known.has(path)).length * 2 <= edited.length) return false;
  if (madeCommit || posix.basename(folder) === basename(repo.root)) return true;
  // Lines that the agent replaced were there before it came, so that folder held this repository's text.
  const sum = (field: "lines" | "removedLines"): number =>
    matches.reduce((all, match) => all + match[field], 0);
  return sum("removedLines") > 0 && sum("lines") >= ENOUGH_LINES;
}

/** The repository that the folder is in, or would be in. A home folder that is kept in git says nothing of those in it. */
async function repositoryAround(folder: string): Promise<Repo | undefined> {
  if (!isAbsolute(folder)) return undefined;
  let nearest = folder;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  try {
    const found = await findRepo(nearest);
    return found.root === homeFolder(process.env) && found.root !== folder ? undefined : found;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** A worktree, or a clone that has one of `commits` or the same origin. */
async function isSameProject(repo: Repo, other: Repo, commits: readonly string[]): Promise<boolean> {
  if (realpathSync(other.commonDir) === realpathSync(repo.commonDir)) return true;
  const [ours, theirs] = await Promise.all([originOf(repo), originOf(other)]);
  if (ours && ours === theirs) return true;
  const types = await gitRecords(other.root, ["cat-file", "--batch-check=%(objecttype)"], {
    input: commits.map((oid) => `${oid}\n`).join(""),
    // A partial clone must not fetch for this.
    env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" },
    okCodes: [128],
  });
  return types.includes("commit");
}

async function originOf({ root }: Repo): Promise<string | undefined> {
  const [url] = await gitRecords(root, ["config", "--get", "remote.origin.url"], { okCodes: [1] });
  return url?.replace(/(?:\.git)?\/?$/, "");
}

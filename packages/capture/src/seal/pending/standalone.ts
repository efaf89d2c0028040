// Entries that describe no commit wait as pending, and one commit on any branch carries each of them.
import { gitRecords, type Repo } from "@whytrail/git";
import {
  ANY_COMMIT,
  carriedFolder,
  listPending,
  lowerCaseId,
  type Pending,
  parseEntryLine,
  pendingFolder,
  storedRevisions,
} from "@whytrail/history";
import { uncommittedFiles } from "../../notes/git/changed-files.ts";

/** An amend or a rebase gives the carrying commit another SHA. This many of the latest branches are searched for it. */
const BRANCHES_SEARCHED = 10;
export const TRUNKS = ["main", "master", "trunk", "develop"];

/** Whether another branch is taking these carried lines to the team, so that no second commit should. */
export async function isHeldElsewhere(
  repo: Repo,
  { lines, heldBy }: { lines: readonly string[]; heldBy: string },
): Promise<boolean> {
  const entries = lines.flatMap((line) => parseEntryLine(line) ?? []);
  // A failed experiment's own branch is not going to be merged.
  const doomed = entries.flatMap(({ standalone, git }) =>
    standalone === "abandoned" && !TRUNKS.includes(git.branch) ? git.branch : [],
  );
  const branches = async (...filter: string[]): Promise<string[]> =>
    (await gitRecords(repo.root, ["for-each-ref", "--format=%(refname)", ...filter])).filter(
      (ref) => !doomed.includes(ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "")),
    );
  // Git fails on a commit that it has pruned.
  const holding = await branches(`--contains=${heldBy}`, "refs/heads", "refs/remotes").catch(() => []);
  if (holding.length > 0) return true;
  const ids = entries.map(lowerCaseId);
  for (const ref of await branches("--sort=-committerdate", `--count=${BRANCHES_SEARCHED}`, "refs/heads")) {
    if ((await storedRevisions(repo.root, ref, ids)).size === ids.length) return true;
  }
  return false;
}

/** A supersession that was given on a branch, and committed, goes when that branch is deleted, as its other decisions do. */
export async function wentWithItsBranch(
  repo: Repo,
  { lines, heldBy }: { lines: readonly string[]; heldBy: string },
): Promise<boolean> {
  const [entry] = lines.flatMap((line) => parseEntryLine(line) ?? []);
  const branch = entry?.standalone === "superseding" && entry.git.branch;
  if (!branch || branch === "HEAD" || TRUNKS.includes(branch)) return false;
  if ((await gitRecords(repo.root, ["for-each-ref", `refs/heads/${branch}`])).length > 0) return false;
  // A branch that was only renamed keeps its reflog.
  return !(await gitRecords(repo.root, ["rev-list", "--walk-reflogs", "--branches", "--"])).includes(heldBy);
}

/** Failed experiments count on every branch, whichever one has carried them. */
export function carriedExperiments(repo: Repo): string[] {
  return carriedFolder
    .read(repo)
    .records.flatMap(({ commit, lines }) => (commit === ANY_COMMIT ? lines : []))
    .filter((line) => parseEntryLine(line)?.standalone === "abandoned");
}

/** A stand-in is carried only once the work that its note waits for has left the work tree, and not for the latest stash. */
export async function withoutWaitingStandIns(repo: Repo, records: Pending[]): Promise<Pending[]> {
  if (!records.some(({ standsInFor }) => standsInFor)) return records;
  const changed = new Set((await uncommittedFiles(repo)).map(({ path }) => path));
  if ((await gitRecords(repo.root, ["for-each-ref", "refs/stash"])).length > 0) {
    // The third parent of a stash holds its untracked files, and is a root.
    const log = [
      "log",
      "-z",
      "--no-show-signature",
      "--format=",
      "--name-only",
      "--no-renames",
      "--root",
      "-m",
    ];
    const stashed = await gitRecords(repo.root, [...log, "refs/stash", "^refs/stash^", "--"]);
    for (const path of stashed) changed.add(path);
  }
  return records.filter(({ standsInFor }) => !standsInFor?.files.some((path) => changed.has(path)));
}

/** Call when an entry holds these notes. */
export function removeStandIns(repo: Repo, notes: readonly { id: string }[]): void {
  for (const { name, standsInFor } of listPending(repo)) {
    if (notes.some(({ id }) => id === standsInFor?.note)) pendingFolder.remove(repo, name);
  }
}

import { existsSync, lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { GitError, type Repo, runGitSync } from "@whytrail/git";
import { listIfPresent, pathSteps, readIfPresent } from "@whytrail/system";
import { listPending } from "../local-state/pending.ts";
import { HISTORY_DIR, statePath, VERDICTS_DIR } from "../paths.ts";
import { filesNotCheckedOut, maybeSparse } from "../sparse.ts";
import { MAX_VERDICT_BYTES, parseVerdict, type Verdict } from "./format.ts";
import { localVerdicts } from "./waiting.ts";

export interface Verdicts {
  /** Those that were not taken back, oldest first. */
  inForce: Verdict[];
  /** The fingerprints of the dismissed conflicts, as `conflictFingerprint` makes them. */
  dismissed: ReadonlySet<string>;
  /** The refs of the retired decisions, in lower case. */
  retired: ReadonlySet<string>;
  /** Files that hold no verdict, from the repository's root. They count for nothing, and are left as they are. */
  unreadable: string[];
}

/** The verdicts in the work tree, and those that wait for a commit. It seldom starts a process, so a hook may call it. */
export function readVerdicts(repo: Repo): Verdicts {
  const all = new Map<string, Verdict>();
  const unreadable: string[] = [];
  for (const [path, text] of new Map([...offDisk(repo), ...onDisk(repo)])) {
    const verdict = parseVerdict(posix.basename(path, ".json"), text);
    if (verdict) all.set(verdict.id, verdict);
    else unreadable.push(path);
  }
  for (const { name, text, carriedOn } of localVerdicts.read(repo).records) {
    const isHere = !all.has(name) && (carriedOn === undefined || isOnBranch(repo, carriedOn));
    const verdict = isHere && parseVerdict(name, text);
    if (verdict) all.set(name, verdict);
  }
  const sorted = [...all.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  const undone = new Set(sorted.flatMap(({ verdict, covers }) => (verdict === "undone" ? covers : [])));
  const inForce = sorted.filter(({ id, verdict }) => verdict !== "undone" && !undone.has(id));
  return {
    inForce,
    dismissed: new Set(inForce.flatMap(({ verdict, covers }) => (verdict === "dismissed" ? covers : []))),
    retired: new Set(inForce.flatMap(({ verdict, decision }) => (verdict === "retired" ? decision : []))),
    unreadable,
  };
}

/** False when a link or a file stands where the folder or one above it should be. */
export function canHoldVerdicts({ root }: Repo): boolean {
  for (const { stats } of pathSteps(root, VERDICTS_DIR)) if (!stats.isDirectory()) return false;
  return true;
}

/** Where verdicts are read from, for a caller that only wants to know whether they changed. */
export const verdictFolders = (repo: Repo): string[] => [
  ...(canHoldVerdicts(repo) ? [join(repo.root, VERDICTS_DIR)] : []),
  statePath({ ...repo, gitDir: repo.commonDir }, "verdicts"),
];

export const isVerdictPath = (path: string): boolean =>
  posix.dirname(path) === VERDICTS_DIR && path.endsWith(".json");

function onDisk(repo: Repo): [path: string, text: string][] {
  const names = canHoldVerdicts(repo) ? listIfPresent(join(repo.root, VERDICTS_DIR)) : [];
  const paths = names.map((name) => `${VERDICTS_DIR}/${name}`).filter(isVerdictPath);
  return paths.map((path) => {
    const stats = lstatSync(join(repo.root, path), { throwIfNoEntry: false });
    const isPlain = stats?.isFile() && stats.size <= MAX_VERDICT_BYTES;
    return [path, isPlain ? String(readIfPresent(join(repo.root, path))) : ""];
  });
}

/** Those that a sparse checkout leaves out, and those that a revert removed and the next commit will put back. */
function offDisk(repo: Repo): [path: string, text: string][] {
  const removed = listPending(repo).flatMap(({ corrections }) => corrections?.tombstones ?? []);
  const isLeftOut = maybeSparse(repo.root) && !existsSync(join(repo.root, HISTORY_DIR));
  const hidden = isLeftOut ? filesNotCheckedOut(repo.root, VERDICTS_DIR) : [];
  const blobs = [...removed, ...Array.from(hidden, ([path, oid]) => ({ path, oid }))];
  return blobs.filter(({ path }) => isVerdictPath(path)).map(({ path, oid }) => [path, blobText(repo, oid)]);
}

function blobText({ root }: Repo, oid: string): string {
  try {
    return String(runGitSync(root, ["cat-file", "blob", oid]));
  } catch (error) {
    if (error instanceof GitError) return "";
    throw error;
  }
}

const isOnBranch = ({ gitDir }: Repo, branch: string): boolean =>
  String(readIfPresent(join(gitDir, "HEAD"))).trim() === `ref: refs/heads/${branch}`;

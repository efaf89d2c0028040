import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { GitError, runGitSync } from "@whytrail/git";

// A file that a sparse checkout leaves off the disk is still part of the project.

/** Found without starting git, since most checkouts are not sparse. */
function findGitDir(root: string): string {
  const dotGit = join(root, ".git");
  if (!lstatSync(dotGit, { throwIfNoEntry: false })?.isFile()) return dotGit;
  return resolve(
    root,
    readFileSync(dotGit, "utf8")
      .replace(/^gitdir: /, "")
      .trim(),
  );
}

export const maybeSparse = (root: string): boolean =>
  existsSync(join(findGitDir(root), "info", "sparse-checkout"));

const gitRecordsSync = (root: string, args: string[]): string[] =>
  runGitSync(root, ["--literal-pathspecs", ...args])
    .toString()
    .split("\0");

function hasCommit(root: string): boolean {
  try {
    return runGitSync(root, ["rev-parse", "-q", "--verify", "HEAD"]).length > 0;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}

/** The blob ids of HEAD's plain files at or under `path`. */
function committedFiles(root: string, path: string): [string, string][] {
  if (!hasCommit(root)) return [];
  return gitRecordsSync(root, ["ls-tree", "-r", "-z", "HEAD", "--", path]).flatMap((record) => {
    const [, oid, name] = /^100\d+ blob (\w+)\t(.+)$/s.exec(record) ?? [];
    return oid && name ? [[name, oid] as [string, string]] : [];
  });
}

function skipWorktreeFiles(root: string, path: string): [string, string][] {
  return gitRecordsSync(root, ["ls-files", "-t", "-s", "-z", "--", path]).flatMap((record) => {
    const [, oid, name] = /^S 100\d+ (\w+) 0\t(.+)$/s.exec(record) ?? [];
    return oid && name ? [[name, oid] as [string, string]] : [];
  });
}

/** The files at or under `path` that git has left off the disk, from the root, each with its blob id. */
export function filesNotCheckedOut(root: string, path: string): Map<string, string> {
  const gitDir = findGitDir(root);
  // A clone with --no-checkout has no index yet.
  const isUnfilled = !existsSync(join(gitDir, "index")) && existsSync(join(gitDir, "HEAD"));
  const files = isUnfilled
    ? committedFiles(root, path)
    : maybeSparse(root)
      ? skipWorktreeFiles(root, path)
      : [];
  return new Map(files.filter(([name]) => !existsSync(join(root, name))));
}

/** Throws if a partial clone cannot fetch the blob: that must not be mistaken for a missing file. */
const readBlob = (root: string, oid: string | undefined): Buffer | undefined =>
  oid === undefined ? undefined : runGitSync(root, ["cat-file", "blob", oid]);

export const readNotCheckedOut = (root: string, path: string): Buffer | undefined =>
  readBlob(root, filesNotCheckedOut(root, path).get(path));

/** HEAD's copy of a file. It does not read the index, which is slow in a large repository. */
export const readCommitted = (root: string, path: string): Buffer | undefined =>
  readBlob(root, new Map(committedFiles(root, path)).get(path));

export const sparseCheckoutAdvice = (folder: string): string => `Run \`git sparse-checkout add ${folder}\``;

import { type GitOptions, git, gitRecords, type Repo, runGit } from "@whytrail/git";
import { OFFLINE } from "../build/git-options.ts";

export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** Keeps git from starting a configured file monitor, and from reading a path as a pattern. */
const PLAIN = ["-c", "core.fsmonitor=false", "-c", "log.follow=false", "--literal-pathspecs"];
const ENV = { ...OFFLINE.env, GIT_GLOB_PATHSPECS: "0", GIT_ICASE_PATHSPECS: "0", GIT_NOGLOB_PATHSPECS: "0" };

export function queryGit(repo: Repo, args: string[], options?: GitOptions): Promise<string> {
  return git(repo.root, [...PLAIN, ...args], { ...options, env: ENV });
}

export function queryGitRecords(repo: Repo, args: string[], options?: GitOptions): Promise<string[]> {
  return gitRecords(repo.root, [...PLAIN, ...args], { ...options, env: ENV });
}

/** Empty when there is no such commit. */
export function resolveCommit(repo: Repo, name: string): Promise<string> {
  return queryGit(repo, ["rev-parse", "-q", "--verify", "--end-of-options", `${name}^{commit}`], {
    okCodes: [1],
  });
}

export interface TreeItem {
  path: string;
  kind: "file" | "folder" | "symlink" | "submodule";
  oid: string;
  size: number;
}

const KINDS: Record<string, TreeItem["kind"]> = {
  "040000": "folder",
  "120000": "symlink",
  "160000": "submodule",
};

/** The item at `path`, or with a final slash those in it. */
export async function listTree(repo: Repo, commit: string, path: string): Promise<TreeItem[]> {
  const records = await queryGitRecords(repo, ["ls-tree", "-z", "-l", commit, "--", ...(path ? [path] : [])]);
  return records.map((record) => {
    const tab = record.indexOf("\t");
    const [mode = "", , oid = "", size] = record.slice(0, tab).split(/ +/);
    return { path: record.slice(tab + 1), kind: KINDS[mode] ?? "file", oid, size: Number(size) || 0 };
  });
}

export async function findTreeItem(repo: Repo, commit: string, path: string): Promise<TreeItem | undefined> {
  if (!path) return { path, kind: "folder", oid: commit, size: 0 };
  return (await listTree(repo, commit, path)).find((item) => item.path === path);
}

/** A file's bytes. Undefined for what has no lines to explain: a binary or huge file, a link, a submodule. */
export async function readBlob(repo: Repo, item: TreeItem): Promise<Buffer | undefined> {
  if (item.kind !== "file" || item.size > MAX_FILE_BYTES) return undefined;
  const { stdout } = await runGit(repo.root, ["cat-file", "blob", item.oid], { env: ENV });
  return stdout.subarray(0, 8000).includes(0) ? undefined : stdout;
}

/** For counting and comparing lines, which works in any encoding that git can blame. Not for showing. */
export async function readText(repo: Repo, item: TreeItem): Promise<string | undefined> {
  return (await readBlob(repo, item))?.toString();
}

/** A text's lines as git counts them: a final newline starts no line. */
export function textLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

import { type Dirent, existsSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { currentBranch, git, type Repo } from "@whytrail/git";
import { CONFIG_FILE, CONTEXT_DIR, CURRENT_DIR, HISTORY_DIR } from "@whytrail/history";
import { errorCode, pathSteps, readIfPresent, replaceFile, UserError } from "@whytrail/system";
import { fingerprint } from "../fingerprint.ts";

/** Stands for the branch when there is none. Git allows no branch of this name. */
export const DETACHED = "HEAD";
export const LOG_NAME = "session.log";
export const PREVIEW_NAME = "uncommit.md";
export const BRANCHES_DIR = `${CURRENT_DIR}/branches`;
const IGNORE_FILE = `${CURRENT_DIR}/.gitignore`;
const SEGMENT_BYTES = 255;

// biome-ignore lint/suspicious/noControlCharactersInRegex: no file name may hold these
const UNSAFE = /[\x00-\x1f<>:"\\|?*%]|^\.|[. ]$/g;
const RESERVED = /^(?:(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|session\.log$|uncommit\.md$)/i;

/** A branch's folder, from the repository's root. What some system cannot name is written as `%XX`. */
export function branchFolder(branch: string): string {
  const escaped = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  const segments = branch.split("/").map((segment) => {
    const safe = segment.replace(UNSAFE, escaped);
    if (Buffer.byteLength(safe) > SEGMENT_BYTES || !safe) return `%-${fingerprint(segment)}`;
    return RESERVED.test(safe) ? safe.replace(/^./, escaped) : safe;
  });
  return [BRANCHES_DIR, ...segments].join("/");
}

/** The branch that `branchFolder` gives this folder. */
export function folderBranch(folder: string): string {
  const name = folder.slice(BRANCHES_DIR.length + 1);
  return name.replace(/%([0-9A-F]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

export async function notesBranch(repo: Repo): Promise<string> {
  return (await currentBranch(repo)) ?? DETACHED;
}

/**
 * On a file system that ignores case or Unicode normalisation, the notes of `Fix/a` are in the folder `fix/a` if that
 * came first.
 */
export function isSameFolder(repo: Repo, a: string, b: string): boolean {
  if (a === b) return true;
  if (a.normalize().toLowerCase() !== b.normalize().toLowerCase()) return false;
  const [first, second] = [a, b].map(
    (folder) => statSync(join(repo.root, folder), { bigint: true, throwIfNoEntry: false })?.ino,
  );
  return first !== undefined && first === second;
}

/** A clone can hold a symbolic link here, which would lead our reads and writes out of the repository. */
export function firstLink(repo: Repo, path: string): string | undefined {
  for (const { name, stats } of pathSteps(repo.root, path)) {
    if (name === CONTEXT_DIR) continue;
    if (stats.isSymbolicLink()) return name;
    if (!stats.isDirectory()) break;
  }
  return undefined;
}

function listFolder(repo: Repo, folder: string): Dirent[] {
  try {
    return readdirSync(join(repo.root, folder), { withFileTypes: true });
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return [];
    throw error;
  }
}

/** The folders, as `branchFolder` spells them, that hold a log. */
export function foldersWithLogs(repo: Repo): Set<string> {
  const found = new Set<string>();
  const visit = (folder: string): void => {
    for (const entry of listFolder(repo, folder)) {
      if (entry.isDirectory()) visit(`${folder}/${entry.name}`);
      else if (entry.isFile() && entry.name === LOG_NAME) found.add(folder);
    }
  };
  if (!firstLink(repo, BRANCHES_DIR)) visit(BRANCHES_DIR);
  return found;
}

/** Each commit walks these folders, so the empty ones go. `spared` stays for whoever appends to its log by hand. */
export function pruneFolders(repo: Repo, spared: string, folder = BRANCHES_DIR): boolean {
  const left = listFolder(repo, folder).filter(
    (entry) => !(entry.isDirectory() && pruneFolders(repo, spared, `${folder}/${entry.name}`)),
  );
  if (left.length > 0 || isSameFolder(repo, folder, spared)) return false;
  try {
    rmdirSync(join(repo.root, folder));
    return true;
  } catch {
    // Someone has just begun to use it.
    return false;
  }
}

export async function requireInitialised(repo: Repo): Promise<void> {
  if ([CONFIG_FILE, HISTORY_DIR].some((path) => existsSync(join(repo.root, path)))) return;
  // A sparse checkout may leave .context out of the work tree.
  if (await git(repo.root, ["rev-parse", "-q", "--verify", `HEAD:${CONTEXT_DIR}`], { okCodes: [1] })) return;
  throw new UserError("whytrail is not set up on this branch. Run `whytrail init` first.");
}

/** Call before writing to a branch's folder: it keeps notes ignored even on a branch with no .context/.gitignore. */
export function prepareFolder(repo: Repo, folder: string): void {
  const link = firstLink(repo, `${folder}/${LOG_NAME}`) ?? firstLink(repo, IGNORE_FILE);
  if (link)
    throw new UserError(`${link} is a symbolic link, and notes are not written through one. Remove it.`);
  const ignoreFile = join(repo.root, IGNORE_FILE);
  const rules = readIfPresent(ignoreFile)?.toString() ?? "";
  if (!/^\*\r?$/m.test(rules)) replaceFile(ignoreFile, rules ? `${rules.trimEnd()}\n*\n` : "*\n");
}

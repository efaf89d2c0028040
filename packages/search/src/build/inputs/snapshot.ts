import { lstatSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Repo } from "@whytrail/git";
import {
  CONTEXT_DIR,
  FORGOTTEN_DIR,
  HISTORY_DIR,
  listPending,
  pendingTombstones,
  readConfig,
  verdictFolders,
} from "@whytrail/history";
import type { RedactOptions } from "@whytrail/redact";
import { listIfPresent } from "@whytrail/system";
import type { FolderStates, IndexState } from "../../db/state.ts";
import { shortHash } from "../short-hash.ts";
import { stampFile, stampHead, stampStats, statIfPresent } from "./stamps.ts";

/**
 * Checking every file of a large history on each request is slow. So for a short while after finding nothing
 * changed, a server checks only this many, and trusts the other folders' own stamps. In that while it can miss a
 * file that is edited in place, but not one that git or an editor replaces, since that changes the folder's stamp.
 */
const FILES_CHECKED = 2000;
/** How long the shortened check is used, as a multiple of the time that the full check took. */
const SHORT_CHECK_FACTOR = 20;

/** By repository: when the next full check is due. */
const nextFullCheck = new Map<string, number>();

export interface HistoryFile {
  path: string;
  stamp: string;
}

/** Everything that the index is built from, as far as can be told without git and without reading history. */
export interface InputSnapshot {
  signature: string;
  headStamp: string;
  hasContext: boolean;
  maybeSparse: boolean;
  redact: RedactOptions | undefined;
  forgotten: string[];
  pending: string[];
  folders: FolderStates;
  /** The files of each folder that differs from the index, by the hash of its path. */
  changed: Map<string, HistoryFile[]>;
}

export function snapshotInputs(repo: Repo, known: IndexState | undefined): InputSnapshot {
  const headStamp = shortHash(stampHead(repo));
  const sparse = stampFile(join(repo.gitDir, "info", "sparse-checkout"));
  const start = performance.now();
  const checkAll = headStamp !== known?.headStamp || start >= (nextFullCheck.get(repo.root) ?? 0);
  const { folders, changed } = snapshotFolders(repo, known?.folders ?? {}, checkAll);
  // After a change the next check is full too: the update takes its own snapshot, which must see the same change.
  const end = performance.now();
  if (checkAll) nextFullCheck.set(repo.root, changed.size > 0 ? 0 : end + SHORT_CHECK_FACTOR * (end - start));
  const pending = listPending(repo);
  const facts = {
    headStamp,
    hasContext: hasContext(repo),
    redact: readConfig(repo).redact,
    forgotten: [...listIfPresent(join(repo.root, FORGOTTEN_DIR)), ...pendingTombstones(pending)],
    pending: pending.flatMap(({ lines }) => lines),
  };
  const remotes = stampFile(join(repo.commonDir, "config"));
  const verdicts = verdictFolders(repo).flatMap((folder) =>
    listIfPresent(folder).map((name) => `${name} ${stampFile(join(folder, name))}`),
  );
  const signature = shortHash(JSON.stringify([facts, sparse, remotes, folders, verdicts]));
  return { ...facts, signature, maybeSparse: sparse !== "", folders, changed };
}

/**
 * Whether `init` has been run on this branch. Notes do not count: they are ignored files, which stay behind on a
 * branch that has no `.context/`.
 */
function hasContext(repo: Repo): boolean {
  if (!statIfPresent(join(repo.root, CONTEXT_DIR))?.isDirectory()) return false;
  return listIfPresent(join(repo.root, CONTEXT_DIR)).join() !== "current";
}

function snapshotFolders(
  repo: Repo,
  known: FolderStates,
  checkAll: boolean,
): Pick<InputSnapshot, "folders" | "changed"> {
  const folders: FolderStates = {};
  const changed = new Map<string, HistoryFile[]>();
  const visited = new Set<string>();
  let checked = 0;
  const visit = (path: string): void => {
    const real = insideWorkTree(repo, path);
    const stats = real === undefined ? undefined : statIfPresent(real);
    if (real === undefined || !stats?.isDirectory() || visited.has(real)) return;
    visited.add(real);
    const key = shortHash(path);
    const before = known[key];
    const stamp = stampStats(stats);
    if (before?.isLeaf && !checkAll && before.stamp === stamp && checked + before.count > FILES_CHECKED) {
      folders[key] = before;
      return;
    }
    const { files, subfolders } = listFolder(repo, path);
    checked += files.length;
    const listing = shortHash(JSON.stringify(files));
    folders[key] = { stamp, count: files.length, isLeaf: subfolders.length === 0, files: listing };
    if (listing !== before?.files) changed.set(key, files);
    for (const subfolder of subfolders.reverse()) visit(subfolder);
  };
  visit(HISTORY_DIR);
  for (const key of Object.keys(known)) if (!(key in folders)) changed.set(key, []);
  return { folders, changed };
}

function listFolder(repo: Repo, folder: string): { files: HistoryFile[]; subfolders: string[] } {
  const files: HistoryFile[] = [];
  const subfolders: string[] = [];
  for (const name of listIfPresent(join(repo.root, folder))) {
    const path = `${folder}/${name}`;
    const full = `${repo.root}/${path}`;
    let stats = lstatSync(full, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) stats = insideWorkTree(repo, path) ? statIfPresent(full) : undefined;
    if (stats?.isDirectory()) subfolders.push(path);
    else if (stats?.isFile() && isHistoryFile(name)) files.push({ path, stamp: stampStats(stats) });
  }
  return { files, subfolders };
}

export function isHistoryFile(path: string): boolean {
  return /\.jsonl$/i.test(path);
}

/** The real path, unless links lead out of the work tree or into the git directory. */
function insideWorkTree(repo: Repo, path: string): string | undefined {
  try {
    const real = realpathSync.native(join(repo.root, path));
    const fromRoot = relative(realpathSync.native(repo.root), real);
    const [top] = fromRoot.split(sep);
    return top === "" || top === ".." || top === ".git" || isAbsolute(fromRoot) ? undefined : real;
  } catch {
    return undefined;
  }
}

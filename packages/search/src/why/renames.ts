import { posix } from "node:path";
import type { Repo } from "@whytrail/git";
import { PLAIN_LOG } from "../build/git-options.ts";
import { queryGitRecords } from "./git.ts";
import type { FileCommit } from "./types.ts";

const NAMES = ["--name-status", "-M", "--no-ext-diff", "--no-textconv", "--no-relative"];
// Commits and paths share one stream. No path starts with a slash, so a slash marks a commit.
const COMMIT = "--format=/%H";
/** A folder's earlier names are followed this many moves back. */
const MAX_MOVES = 5;
const MAX_FOLDERS = 100;
const MAX_ADDING_COMMITS = 300;

interface Change {
  sha: string;
  status: string;
  path: string;
  from: string | undefined;
}

/** A name that a file had until a commit. What had that name later is another file. */
export interface EarlierName {
  path: string;
  until: string;
}

function parseChanges(records: string[]): Change[] {
  const changes: Change[] = [];
  let sha = "";
  for (let at = 0; at < records.length; at++) {
    const record = (records[at] as string).trim();
    if (record.startsWith("/")) sha = record.slice(1);
    else if (record) {
      const from = /^[RC]/.test(record) ? records[++at] : undefined;
      changes.push({ sha, status: record.charAt(0), from, path: records[++at] ?? "" });
    }
  }
  return changes;
}

/** The commits that changed a file, newest first, and its earlier names. */
export async function followFile(
  repo: Repo,
  commit: string,
  path: string,
): Promise<{ touches: FileCommit[]; earlier: EarlierName[] }> {
  const log = [...PLAIN_LOG, ...NAMES, "--root", "--follow", COMMIT, commit, "--", path];
  const all = parseChanges(await queryGitRecords(repo, log));
  // `--follow` goes on into the file that this one was copied from, which has reasons of its own.
  const born = all.findIndex(
    ({ status }, at) => status === "C" || (status === "A" && all[at]?.path !== path),
  );
  const changes = born < 0 ? all : all.slice(0, born + 1);
  const renames = changes.filter(({ status }) => status === "R");
  return {
    touches: changes.map(({ sha, status, path, from }) => ({
      sha,
      names: status === "R" && from ? [path, from] : [path],
    })),
    earlier: renames.map(({ sha, from = "" }) => ({ path: from, until: sha })),
  };
}

/** The names that a folder's files had before they were moved into it. */
export async function followFolder(repo: Repo, commit: string, folder: string): Promise<EarlierName[]> {
  const isInside = (path: string): boolean => path.startsWith(`${folder}/`);
  const earlier = new Map<string, EarlierName>();
  let places = folder ? [folder] : [];
  let isWanted = isInside;
  for (let move = 0; move < MAX_MOVES && places.length > 0; move++) {
    const adding = [
      ...PLAIN_LOG,
      "--no-renames",
      "--diff-filter=A",
      "-s",
      "--format=%H",
      commit,
      "--",
      ...places,
    ];
    const shas = (await queryGitRecords(repo, adding)).slice(-MAX_ADDING_COMMITS);
    if (shas.length === 0) break;
    const moves = [...PLAIN_LOG, ...NAMES, "--diff-filter=R", "--no-walk", "--stdin", COMMIT, "--"];
    const found = parseChanges(await queryGitRecords(repo, moves, { input: `${shas.join("\n")}\n` }))
      .filter(({ path, from = "" }) => isWanted(path) && !isInside(from) && !earlier.has(from))
      .map(({ sha, from = "" }) => ({ path: from, until: sha }));
    for (const name of found) earlier.set(name.path, name);
    places = [...new Set(found.map(({ path }) => (path.includes("/") ? posix.dirname(path) : path)))].slice(
      0,
      MAX_FOLDERS,
    );
    isWanted = (path) => earlier.has(path);
  }
  return [...earlier.values()];
}

/** What HEAD calls a file whose rename is staged. */
export async function stagedFrom(repo: Repo, commit: string, path: string): Promise<string | undefined> {
  const records = await queryGitRecords(repo, [
    "diff-index",
    "-z",
    "--cached",
    ...NAMES,
    "--diff-filter=R",
    commit,
    "--",
  ]);
  return parseChanges(records).find((change) => change.path === path)?.from;
}

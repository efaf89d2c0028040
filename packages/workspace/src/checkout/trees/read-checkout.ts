import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { isWorthCopying, type Run } from "@whytrail/engine";
import { currentBranch, git, gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { workFolders } from "../locations.ts";
import { isInnerPath, isPathBlocked, leadsOutside, lstatIfPresent } from "../paths.ts";
import type { CheckoutStart } from "../types.ts";
import type { TreeStore } from "./store.ts";

const MAX_TRACKED_BYTES = 32 * 1024 * 1024;
const MAX_UNTRACKED_FILES = 20_000;
export const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

const UNDER_WAY = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-apply/applying": "am",
  "rebase-apply": "rebase",
  "rebase-merge": "rebase",
};

export async function refuseDuringGitOperation(repo: Repo): Promise<void> {
  for (const [file, command] of Object.entries(UNDER_WAY)) {
    if (!existsSync(join(repo.gitDir, file))) continue;
    throw new UserError(
      `\`git ${command}\` is under way. Run \`git ${command} --continue\`, or \`--abort\`, first.`,
    );
  }
  if (await git(repo.root, ["ls-files", "--unmerged"])) {
    throw new UserError("Some files have conflicts. Resolve them and `git add` them, then try again.");
  }
}

/** Reads the checkout into a new store, and writes nothing to the repository. */
export async function captureStart(run: Run, store: TreeStore): Promise<CheckoutStart> {
  const { repo } = run;
  if (repo) await refuseDuringGitOperation(repo);
  await store.create(repo);
  const { tree, left_out, unwatched } = await readCheckout(run, store);
  if (!repo) return { tree, dirty: [], left_out };
  const [head, branch] = await Promise.all([readHeadOid(repo), currentBranch(repo)]);
  await store.keep(tree, head);
  return { tree, head, branch, dirty: await dirtyFiles(repo, unwatched), left_out };
}

/** Staged, changed and untracked paths. */
export async function dirtyPaths(repo: Repo): Promise<string[]> {
  const hidden = (await listFiles(repo, ["ls-files", "-z"])).tracked.filter(
    ({ path, isWatched }) => !isWatched && lstatIfPresent(join(repo.root, path))?.isFile(),
  );
  return dirtyFiles(repo, hidden);
}

/** The checkout as it is now, as a tree of the store. */
export async function readCheckout(
  { cwd, repo, home }: Run,
  store: TreeStore,
): Promise<{ tree: string; left_out: string[]; unwatched: Tracked[] }> {
  const { tracked, others: listed } = repo
    ? await listFiles(repo, UNTRACKED)
    : { tracked: [], others: await store.records(UNTRACKED, { dir: cwd }) };
  // A workflow's worktree is itself in such a folder.
  const own = workFolders(home.env)
    .map((folder) => join(folder, sep))
    .filter((folder) => !cwd.startsWith(folder));
  const untracked = listed.filter((path) => !own.some((folder) => join(cwd, path).startsWith(folder)));
  if (untracked.length > MAX_UNTRACKED_FILES) {
    throw new UserError(
      `A run copies at most ${MAX_UNTRACKED_FILES} untracked files, and there are ${untracked.length}. List those that it does not need in .gitignore.`,
    );
  }
  const present = tracked.filter(({ path }) => lstatIfPresent(join(cwd, path)) && !isPathBlocked(cwd, path));
  const taken = new Set(
    [
      ...present.map(({ path }) => path).filter((path) => isSmallFile(join(cwd, path))),
      ...untracked.filter((path) => isWorthCopying({ root: cwd }, path)),
    ].filter((path) => isInnerPath(path) && !leadsOutside(cwd, path)),
  );
  const tree = await store.treeOf(cwd, [...taken]);
  const left_out = [...present.map(({ path }) => path), ...untracked].filter((path) => !taken.has(path));
  const unwatched = present.filter(({ path, isWatched }) => !isWatched && taken.has(path));
  return { tree, left_out, unwatched };
}

interface Tracked {
  path: string;
  oid: string;
  /** False under `assume-unchanged` or `skip-worktree`, which hide the user's edits from `git status`. */
  isWatched: boolean;
}

/** The tracked files, and any `others` that the command asks for. */
async function listFiles(repo: Repo, command: string[]): Promise<{ tracked: Tracked[]; others: string[] }> {
  const records = await gitRecords(repo.root, [...command, "-v", "--stage"]);
  const isOther = (record: string): boolean => record.startsWith("? ");
  const tracked = records
    .filter((record) => !isOther(record))
    .map((record) => {
      const tab = record.indexOf("\t");
      const [tag, mode, oid = ""] = record.slice(0, tab).split(" ");
      return { path: record.slice(tab + 1), oid, isWatched: tag === "H" || mode === "120000" };
    });
  return { tracked, others: records.filter(isOther).map((record) => record.slice(2)) };
}

function isSmallFile(file: string): boolean {
  const stats = lstatIfPresent(file);
  return !!stats && (stats.isFile() || stats.isSymbolicLink()) && stats.size <= MAX_TRACKED_BYTES;
}

async function dirtyFiles(repo: Repo, unwatched: readonly Tracked[]): Promise<string[]> {
  const status = ["--no-optional-locks", "status", "--porcelain", "-z", "-uall", "--no-renames"];
  const shown = (await gitRecords(repo.root, status)).map((record) => record.slice(3));
  const input = unwatched
    .map(({ path }) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`)
    .join("");
  const oids = input ? await gitRecords(repo.root, ["hash-object", "--stdin-paths"], { input }) : [];
  const hidden = unwatched.filter(({ oid }, at) => oid !== oids[at]).map(({ path }) => path);
  return [...new Set([...shown, ...hidden])].sort();
}

import { UserError } from "@whytrail/system";
import { git, streamGit } from "../run.ts";

/** Git is not asked for the lines of a file over this size. */
export const MAX_BLOB_BYTES = 4 * 1024 * 1024;

/** Renames with edits are sought among this many files; the search is quadratic. */
const RENAME_LIMIT = 200;

const EMPTY_TREE_SHA1 = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const EMPTY_TREE_SHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";

const CONFIG = [
  `core.bigFileThreshold=${MAX_BLOB_BYTES}`,
  "core.fsmonitor=false",
  "diff.suppressBlankEmpty=false",
];
/** One commit needs little of a pack. A run of commits comes back to the same delta bases, and is faster with more. */
const MEMORY_FOR_ONE = [
  "core.deltaBaseCacheLimit=16m",
  "core.packedGitWindowSize=4m",
  "core.packedGitLimit=16m",
];
const MEMORY_FOR_MANY = [
  "core.deltaBaseCacheLimit=96m",
  "core.packedGitWindowSize=32m",
  "core.packedGitLimit=256m",
];

export const DIFF_ENV = {
  // This would override -U.
  GIT_DIFF_OPTS: "",
  // Hooks inherit these from callers such as `git --literal-pathspecs commit`.
  GIT_LITERAL_PATHSPECS: "0",
  GIT_GLOB_PATHSPECS: "0",
  GIT_NOGLOB_PATHSPECS: "0",
  GIT_ICASE_PATHSPECS: "0",
  // diff-tree loads the whole index, which two trees have no use for. A missing one counts as empty.
  GIT_INDEX_FILE: "/whytrail-reads-no-index",
  // A partial clone would go to the network for a blob that it lacks.
  GIT_NO_LAZY_FETCH: "1",
};

export interface DiffCommand {
  cwd: string;
  /** Two trees, or lines for `--stdin`. */
  trees: readonly [string, string] | { input: string };
  pathspecs: readonly string[];
  /** Lines of context. Without it, files are only listed and no blob is opened. */
  context?: number | undefined;
}

/** The raw file list, then the patch. */
export function streamDiffTree({ cwd, trees, pathspecs, context }: DiffCommand): AsyncGenerator<Buffer> {
  const patch = [
    ...["-M", `-l${RENAME_LIMIT}`, `-U${context}`, "--no-ext-diff", "--no-textconv", "--no-color"],
    ...["--diff-algorithm=myers", "--indent-heuristic", "--submodule=short"],
  ];
  const args = [
    "--no-replace-objects",
    ...[...CONFIG, ...("input" in trees ? MEMORY_FOR_MANY : MEMORY_FOR_ONE)].flatMap((setting) => [
      "-c",
      setting,
    ]),
    ...["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none"],
    ...(context === undefined ? ["-M100%"] : patch),
    ...("input" in trees ? ["--stdin", "--root", "--no-commit-id"] : trees),
    ...["--", ...pathspecs],
  ];
  // Whatever core.bigFileThreshold says, git loads a file that is added, deleted or grown past it.
  // With this limit it gives up instead, and the caller goes on without that file.
  const limit = { GIT_ALLOC_LIMIT: String(context === undefined ? 0 : MAX_BLOB_BYTES + 4096) };
  return streamGit(cwd, args, {
    env: { ...DIFF_ENV, ...limit, GIT_FLUSH: "0" },
    ...("input" in trees && trees),
  });
}

export async function treesToCompare(
  cwd: string,
  parent: string | undefined,
  commit: string,
): Promise<[string, string]> {
  for (const revision of [parent, commit]) {
    if (revision === "" || revision?.startsWith("-")) {
      throw new UserError(`${JSON.stringify(revision)} is not a revision. Name a commit or a tree.`);
    }
  }
  return [parent ?? (await emptyTree(cwd, commit)), commit];
}

async function emptyTree(cwd: string, commit: string): Promise<string> {
  if (/^[0-9a-f]{40}$/.test(commit)) return EMPTY_TREE_SHA1;
  if (/^[0-9a-f]{64}$/.test(commit)) return EMPTY_TREE_SHA256;
  return git(cwd, ["hash-object", "-t", "tree", "--stdin"]);
}

import type { NoteInput } from "@whytrail/capture";
import type { Redacted } from "@whytrail/redact";

/** The checkout as it was when the run began. */
export interface CheckoutStart {
  /** The files as they were on disk, byte for byte. Only the workspace knows this id, and those that it gives later. */
  tree: string;
  head?: string | undefined;
  branch?: string | undefined;
  /** Staged, changed and untracked paths. */
  dirty: string[];
  /** Not in `tree`: untracked secrets, large files, other repositories and links that lead outside. */
  left_out: string[];
}

export interface PathChange {
  path: string;
  status: "added" | "modified" | "deleted";
}

export interface TreeCommitRequest {
  tree: string;
  paths: readonly string[];
  message: string;
  notes: readonly NoteInput[];
  /** The ids of notes that are waiting already, and that this commit may archive too. */
  waiting?: readonly string[];
}

/**
 * Lets agents edit a private copy, and tries their changes in the checkout. No method is a step. Call those with an
 * effect inside one: each can be repeated after a kill.
 */
export interface Workspace {
  start: CheckoutStart;
  /** Where agents work. It holds the start at first. A later process must `reset` it. */
  scratch: string;
  /** Where commands run: the user's checkout, or the run's worktree. */
  root: string;
  reset(tree: string): Promise<void>;
  /** After a `reset`, for an agent that edits: adds copies of the dependencies, and the git history. */
  addDependencies(): Promise<void>;
  capture(): Promise<string>;
  changes(from: string, to: string): Promise<PathChange[]>;
  /** Not redacted. */
  read(tree: string, path: string): Promise<string | undefined>;
  diff(from: string, to: string, maxBytes?: number): Promise<Redacted<string>>;
  /** `base`, with these paths as they are in `from`. */
  mix(base: string, from: string, paths: readonly string[]): Promise<string>;
  /** `tree`, with other text in these of its files. Null removes one. */
  rewrite(tree: string, texts: ReadonlyMap<string, string | null>): Promise<string>;
  /** The lines of text files that hold any of these. A pattern is an extended regular expression. Not redacted. */
  grep(
    tree: string,
    wanted: readonly string[],
    as: "text" | "pattern",
  ): Promise<{ path: string; line: string }[]>;
  /** Does `work` until it has succeeded once in the run's worktree, and again in one that had to be rebuilt. */
  setUp(work: () => Promise<unknown>): Promise<void>;
  /** Does `work` while `root` holds the tree. One at a time. Throws `FilesInTheWay`. */
  withTree<T>(tree: string, work: () => Promise<T>): Promise<T>;
  /** Does `work`, then undoes what it changed in the installed packages of `root`. Call it within `withTree`. */
  keepingPackages<T>(work: () => Promise<T>): Promise<T>;
  /**
   * Does `work` in a throwaway worktree at the start's HEAD, with the checkout's ignored files: if `isBare`, only the
   * dependencies and `.env*`. `plus` is copied over it.
   */
  atHead<T>(
    work: (dir: string) => Promise<T>,
    plus?: { tree: string; paths: readonly string[] },
    isBare?: boolean,
  ): Promise<T>;
  /** Whether `root` has ignored or left-out files that a bare worktree lacks. */
  hasExtras(): Promise<boolean>;
  /** Does `work` in a throwaway worktree at any commit. */
  atCommit<T>(commit: string, work: (dir: string) => Promise<T>): Promise<T>;
  /** Whether a commit is the start's HEAD with these paths as they are in the tree, and its entry. */
  isMadeOf(commit: string, tree: string, paths: readonly string[]): Promise<boolean>;
  /** Chooses the name. The branch is made by `apply` or `commit`, so a run that fails leaves none. */
  createBranch(wanted: string): Promise<string>;
  /** Puts the tree in `root` for good, all of it or nothing. Throws `FilesInTheWay`. */
  apply(tree: string): Promise<void>;
  /** Applies the tree, commits these paths alone, and gives the sealed commit's id. Throws `CommitRefused`. */
  commit(request: TreeCommitRequest): Promise<string>;
}

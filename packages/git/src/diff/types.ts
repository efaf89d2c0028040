export interface DiffLine {
  kind: "added" | "removed" | "context";
  text: string;
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: DiffLine[];
}

export interface FileChange {
  path: string;
  /** The earlier path of a renamed file. */
  oldPath?: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Blob ids, absent on the side where the file does not exist. */
  oldOid?: string;
  newOid?: string;
  /** Present for what is not a plain file. A submodule's ids are commits of another repository. */
  kind?: "symlink" | "submodule";
  /** Git's modes, such as `100644`. Present only when the mode or the type changed. */
  modeChange?: { from: string; to: string };
  /** Git shows no lines: the file is binary, is marked `-diff`, or is over 4 MB. */
  binary: boolean;
  /** Empty for a binary file, and for one whose patch was not read. */
  hunks: Hunk[];
  /** True when `hunks` is not the whole patch: the file was skipped, or a limit was reached. */
  partial?: boolean;
}

export interface DiffOptions {
  /** A commit or a tree. Without it, every file of `commit` is new. */
  parent?: string | undefined;
  commit: string;
  /** How much patch text is kept in all, a line counting as at least 32 bytes. The default is 2 MB; with 0, files are only listed. */
  maxPatchBytes?: number | undefined;
  /** How much patch text is kept of one file. */
  maxFileBytes?: number | undefined;
  /** Unchanged lines around each change. The default is 3. */
  context?: number | undefined;
  /** Files or folders, from the top of the repository, that are neither listed nor read. */
  exclude?: readonly string[] | undefined;
  /** Files that are listed without their patch, and cost none of the budget. Asked once for each. */
  skip?: ((file: FileChange) => boolean) | undefined;
}

export interface Diff {
  /** Always complete. */
  files: FileChange[];
  /** Whether some of the patch is missing for a file that was not skipped. */
  truncated: boolean;
}

/** One place that a deciding commit changed. A line is stored as `lineId` makes it, and an atom as `atomId` does. */
export interface DecidedEdit {
  path: string;
  /** The line at which it began, which tells it from an equal line elsewhere in the file. */
  at: number;
  brought: string[];
  dropped: string[];
  /** The telling atoms that stood there before. */
  was?: string[];
  /** For a changed number or version: whether it went up. */
  rose?: boolean;
  /** The names of the dependencies that it took out of a manifest. */
  packages?: string[];
}

/** The lines that a decision owns. Apart from paths it holds only hashes, so no secret of a diff is in it. */
export interface DecidedLines {
  edits: DecidedEdit[];
  /** The brought lines that the decision's words fit best. Undoing one of them undoes the decision. */
  core: string[];
  /** Strings by which a store finds it. A change that could undo it has one of them in `lineKeysOfChange`. */
  keys: string[];
  /** The commit was a revert, so what undoes it is a change that returns. */
  revert?: true;
}

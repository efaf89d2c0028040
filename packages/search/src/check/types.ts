import type { Change, Conflict } from "@whytrail/check";
import type { UnreadableLine } from "../types.ts";

/** With none of these, the uncommitted work, untracked files included. */
export interface CheckTarget {
  staged?: boolean | undefined;
  /** The commits since the branch forked from this one. `true` is the usual base, as for `pr`. */
  base?: string | true | undefined;
  change?: Change | undefined;
  /** With `change`: the commits that it is made of. Their decisions are its own, and raise no conflict. */
  ownCommits?: string[] | undefined;
}

export interface ReadChange {
  change: Change;
  unreadFiles: string[];
  ownCommits: string[];
}

export interface CheckResult {
  /** Redacted, one for each line. Those of the newest decision come first. */
  conflicts: Conflict[];
  /** How many changed files were held against the decisions. */
  checkedFiles: number;
  /** Changed files that were too large, or could not be read. */
  unreadFiles: string[];
  /** With `partial`: how many older commits have not been read for decisions yet. */
  unreadCommits: number;
  /** Lines of the history files that cannot be read, and may hold decisions. */
  unreadable: UnreadableLine[];
}

import type { Commit, Diff } from "@whytrail/git";
import type { ContextEntry } from "@whytrail/history";

/** A commit that git has made or is about to make, with its message. */
export interface CheckedCommit {
  commit: Commit;
  /** Its diff as extraction has read it, if that is at hand. */
  extracted?: Diff | undefined;
  /** Absent when the commit gets no entry. */
  own: ContextEntry | undefined;
  /** The tree that it will have, if that adds no entry to `commit`'s but its own and pending ones. */
  sealedTree?: string | undefined;
}

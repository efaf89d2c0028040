import type { FoundEntry, IndexOptions, UnreadableLine } from "../types.ts";

/** Lines count from 1, and both ends count. */
export interface LineRange {
  start: number;
  end: number;
}

export interface CodeLocation {
  /** A file or folder, from the repository's root. It need not exist any more. */
  path: string;
  /** Lines as they are on disk. Without `start`, the whole file; without `end`, one line. */
  start?: number | undefined;
  end?: number | undefined;
}

/** An entry without the decisions and bugs that it says are about other files. */
export interface CodeEntry extends FoundEntry {
  /** The lines asked about that its commit wrote. Empty when it only touched the file. */
  lines: (LineRange & { path: string })[];
}

export interface Explanation {
  path: string;
  /** Active ones first; among them those that give a reason, then those whose lines remain, then the newest. */
  entries: CodeEntry[];
  /** How many there are without `limit`. */
  total: number;
  /** Whether any entry gives a reason. When false, none was recorded. */
  explained: boolean;
  /** The entries that `replaced_by` names. They may be about other code. */
  replacements: FoundEntry[];
  /** Sentences that the reader needs: lines that are not committed or have no entry, earlier names, a shallow clone. */
  remarks: string[];
  /** False before `init`, when entries are read from `git log`. */
  capturing: boolean;
  unreadable: UnreadableLine[];
  /** With `partial`: how many older commits have not been read yet. */
  unread?: number;
}

export interface ExplainOptions extends IndexOptions {
  limit?: number | undefined;
}

/** A commit, and what it and its parent called the file. */
export interface FileCommit {
  sha: string;
  names: string[];
}

/** Lines that one commit wrote. */
export type BlameSpan = LineRange & FileCommit;

export interface FrameExplanation {
  path: string;
  line: number;
  explanation?: Explanation;
  /** Why there is no explanation, such as a line past the file's end. */
  problem?: string;
}

export interface TraceExplanation {
  /** The first 20 frames in tracked files, innermost first. */
  frames: FrameExplanation[];
  total: number;
}

export interface BranchExplanation {
  /** The entries of the commits since the base, oldest first. */
  own: FoundEntry[];
  /** The entries behind the lines that the branch changes or removes, numbered as in the base. */
  earlier: CodeEntry[];
  /** Changed files whose lines were not traced, or not all of them. */
  untraced: number;
  unreadable: UnreadableLine[];
}

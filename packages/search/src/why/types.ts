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

/** A file's text on both sides of an edit. Neither need be committed, or on disk. */
export interface TextEdit {
  /** From the repository's root. */
  path: string;
  before: string;
  after: string;
}

/** What a commit did to the lines. With the last three, they did the same before it. */
export type Role = "wrote" | "wrote-earlier-form" | "refactored" | "moved" | "reformatted";

/** The code's own words, redacted and without comment markers. Nothing says that they are still true. */
export interface CodeComment extends LineRange {
  path: string;
  kind: "comment" | "docstring";
  /** Whether it stands at the lines, or documents the definition that they are in. */
  about: "lines" | "definition";
  /** The lines asked about that it speaks of. */
  covers: LineRange;
  /** A cut, or paragraphs that are left out, show as "…". */
  text: string;
  /** Judged by its words, such as "because". */
  gives_reason: boolean;
}

/** An entry without the decisions and bugs that it says are about other files. */
export interface CodeEntry extends FoundEntry {
  /** The lines asked about that its commit wrote. Empty when it only touched the file. */
  lines: (LineRange & { path: string })[];
  /** Only when lines were asked about. */
  role?: Role;
}

export interface Explanation {
  path: string;
  /** Active ones first; among them those that give a reason, then those that wrote the lines, then the newest. */
  entries: CodeEntry[];
  /** The comments at the lines asked about. Empty for a whole file or a folder. */
  comments: CodeComment[];
  /** How many there are without `limit`. */
  total: number;
  /** Whether a comment gives a reason, or an entry that did more than move or reformat the lines. When false, none was recorded. */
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
export interface BlameSpan extends LineRange, FileCommit {
  /** Added to a line's number, gives its number in that commit. Unknown for lines that were edited on disk. */
  offset?: number | undefined;
}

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

import type { Bug, ContextEntry, Decision } from "@whytrail/history";
import type { MeaningUse } from "./meaning/types.ts";

export type EntryStatus = "active" | "superseded" | "reverted";

/** A retired decision was ended with nothing in its place. */
export type DecisionStatus = EntryStatus | "retired";

/** Why a decision may no longer hold, judged by the code at HEAD. */
export interface NeedsReview {
  /** A sentence. */
  why: string;
  /** The kind of the first conflict that was committed, or `gone` when the decided code is. */
  kind: "rejected" | "undone" | "returned" | "gone";
  path: string;
  line?: number;
  commit?: string;
}

/** What took a decision's place. */
export interface ReplacingDecision {
  /** A decision's ref, or an entry's id where no one decision of it is known to be meant. */
  id: string;
  context_id: string;
  title: string;
  commit?: string;
}

export interface FoundDecision extends Decision {
  /** Its ref: `<entry id>.<key>`. */
  id: string;
  status: DecisionStatus;
  /** Only while it is active, and until somebody confirms, retires or supersedes it. */
  needs_review?: NeedsReview;
  /** The `id` of each of `replacements`. */
  replaced_by: string[];
  replacements?: ReplacingDecision[];
  /** How many decisions its entry has, when the entry's id alone does not name this one. */
  one_of?: number;
}

/** An entry in the 1.0.0 shape, with what the index knows of it. This is what `--json` prints. */
export interface FoundEntry extends ContextEntry {
  decisions: FoundDecision[];
  /** `superseded` only when nothing of it stands. */
  status: EntryStatus;
  /** The entries that superseded or reverted it. Empty while it is active. */
  replaced_by: string[];
  /** The entry that it was merged into by a squash. */
  squashed_into?: string;
  /** By id, the commits of the entries that it replaces, is replaced by, or was squashed into. */
  linked_commits?: Record<string, string>;
  /** Stored in `.context/history`, waiting for a seal, or read from `git log` before `init`. */
  origin: "history" | "pending" | "git-log";
  /** From git, once the entry's commit is known. */
  author?: { name: string; email: string };
  pull_request?: { number: number; url?: string };
  /** Fields that another tool wrote and the schema has no place for. */
  extras?: Record<string, unknown>;
  /** Only when it was found for a text. A weak match is merely among the closest, and may be about something else. */
  match?: "strong" | "weak";
}

/** The recorded reason that most likely answers a question. It is from a `decision` or from a `bug`. */
export interface Answer {
  /** Its entry, which is the first of the page. */
  context_id: string;
  /** A quote of the reason. */
  sentence: string;
  decision?: FoundDecision;
  /** The option that the decision turned down, when the sentence is the reason for that. */
  rejected?: string;
  bug?: Bug;
  /** What replaced it, what replaced that, and so on to the end. Empty when nothing did. */
  trail?: TrailStep[];
}

/** Whether a decision still holds. One that needs review is still active. */
export type Standing = DecisionStatus | "needs review";

export interface TrailStep extends ReplacingDecision, Pick<Decision, "source"> {
  reason?: string;
  created_at: string;
  /** It undid the commit before it, and did not choose something else. */
  is_revert: boolean;
  standing: Standing;
}

export interface EntryFilters {
  /** A file or folder, from the repository's root. */
  path?: string | undefined;
  /** The file may be yet to be written, so what is about its folder counts although it does not exist. */
  plannedPath?: boolean | undefined;
  /** Part of a name or an email address. */
  author?: string | undefined;
  /** A whole name, as `Overview.authors` lists it. */
  authorName?: string | undefined;
  branch?: string | undefined;
  /** The Conventional Commit type, such as `fix`. */
  type?: string | undefined;
  /** ISO dates or times; both ends count. */
  since?: string | undefined;
  until?: string | undefined;
  /** An IANA zone, in which a date begins and ends. Without it, an entry's day is its author's. */
  timeZone?: string | undefined;
  /** `decisions` have a reason or a rejected option. `reasons` are those, and bugs with a cause. */
  kind?: "decisions" | "bugs" | "reasons" | undefined;
  /** Leaves out the entries that were only read from git. */
  stored?: boolean | undefined;
  /** An entry of which only some decisions were replaced is both `active` and `superseded`. */
  status?: EntryStatus | undefined;
  /** Only entries with a decision that needs review. */
  needsReview?: boolean | undefined;
}

export interface EntryQuery extends EntryFilters {
  /** Ranked by relevance when given, else newest first. */
  text?: string | undefined;
  /** Takes the last word as unfinished, for search as you type. */
  prefix?: boolean | undefined;
  /** Lists entries that were merged into a squash too. By default a match in one of them shows the squash. */
  unfolded?: boolean | undefined;
  limit?: number | undefined;
  offset?: number | undefined;
}

export interface EntryPage {
  entries: FoundEntry[];
  total: number;
  /** Whether any entry, on any page, is a strong match. Without a text, whether there is any entry. */
  answered: boolean;
  /** Only on the first page of a question, and only when one reason is likely enough to be the answer. */
  answer?: Answer;
  /** False before `init`, when entries are read from `git log`. */
  capturing: boolean;
  /** Lines of the history files that are in no result, because they cannot be read. */
  unreadable: UnreadableLine[];
  /** With `partial`: how many older commits have not been read yet. */
  unread?: number;
  /** Words of the query that no entry has, and which were taken for typing mistakes. */
  corrections?: Correction[];
  meaning?: MeaningUse;
}

export interface Correction {
  typed: string;
  meant: string;
}

export interface UnreadableLine {
  file: string;
  line: number;
  reason: string;
}

export interface EntryDetail {
  entry: FoundEntry;
  squashed: FoundEntry[];
  squashedInto: FoundEntry | undefined;
  supersedes: FoundEntry[];
  reverts: FoundEntry[];
  replacedBy: FoundEntry[];
  /** Other entries that landed in the same commit. */
  sameCommit: FoundEntry[];
  related: FoundEntry[];
}

export interface ActivityDay {
  /** `yyyy-mm-dd`, in the query's `timeZone`. Days without entries are left out. */
  day: string;
  entries: number;
  decisions: number;
  bugs: number;
}

export interface Overview {
  /** False before `init`, when entries are read from `git log`. */
  capturing: boolean;
  entries: number;
  /** Only those with a reason or a rejected option. */
  decisions: number;
  bugs: number;
  /** The fixes and features, and how many of them say why. */
  changes: { total: number; withReason: number };
  /** Values to filter by, most used first. */
  authors: string[];
  branches: string[];
  types: string[];
  unreadable: UnreadableLine[];
  /** With `partial`: how many older commits have not been read yet. */
  unread?: number;
  /** Changes whenever the index does, so that a page knows when to refresh. */
  revision: string;
}

export interface IndexOptions {
  /**
   * In a long history, answers as soon as the newest commits are read, and those that git finds for the question.
   * `unread` then counts the rest. A call without it reads them all first.
   */
  partial?: boolean | undefined;
  /** With `partial`: reads only a few commits, of those that the answer rests on. For a caller that must not wait. */
  quick?: boolean | undefined;
  /** False searches by words alone, although search by meaning is on. */
  meaning?: boolean | undefined;
  /** Called while a slow build runs. */
  onProgress?: ((progress: { step: string; done: number; total?: number }) => void) | undefined;
}

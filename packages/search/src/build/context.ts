import type { Repo } from "@whytrail/git";
import type { ForgottenText } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { CommitCache } from "../db/commit-cache.ts";
import type { Db } from "../db/open.ts";
import type { EntryQuery } from "../types.ts";
import type { CommitReader } from "./commits/read/commit-reader.ts";

/**
 * How much of the unread history an update reads, besides what the question is about. A `slice` of a small history
 * is all of it, and a `glance` never is.
 */
export type Pace = "all" | "slice" | "glance" | "none";

/** What one call needs of the commits. It lasts over all the updates that the call makes. */
export interface Demand {
  pace: Pace;
  /** The commits that git finds for it are read first. */
  query: EntryQuery | undefined;
  shas: string[];
  /** The bundle of the thread that reads commits. Without one, they are read in this thread. */
  threadScript: string | undefined;
  reader?: CommitReader;
}

/** What an answer needs that indexing leaves until it is asked for. */
export interface Owed {
  /** The guard file must be brought up to date. */
  guards: boolean;
  /** The rows of the entries that must be held against HEAD. */
  reviews: number[];
}

/** What any work on the index needs. */
export type Workplace = Pick<Build, "repo" | "db" | "progress">;

/** One update of the index, inside its transaction. */
export interface Build {
  repo: Repo;
  db: Db;
  redactor: Redactor;
  cache: CommitCache;
  reader: CommitReader;
  headMoved: boolean;
  forgotten: ReadonlySet<string>;
  forgottenText: ForgottenText;
  /** The keys (lower-case ids) of entries whose lines were added or removed. */
  touched: Set<string>;
  /** The keys of entries whose commit must be looked for again. */
  unlinked: Set<string>;
  /** The commits that a stored entry was linked to or taken from. */
  relinked: Set<string>;
  /** Reports progress, and lets a server answer other requests now and then. */
  progress(step: string, done: number, total?: number): Promise<void>;
}

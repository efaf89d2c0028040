import type { Repo } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import type { Db } from "../db/open.ts";

/** One update of the index, inside its transaction. */
export interface Build {
  repo: Repo;
  db: Db;
  redactor: Redactor;
  forgotten: ReadonlySet<string>;
  /** The keys (lower-case ids) of entries whose lines were added or removed. */
  touched: Set<string>;
  /** The keys of entries whose commit must be looked for again. */
  unlinked: Set<string>;
  /** The commits that a stored entry was linked to or taken from. */
  relinked: Set<string>;
  /** Reports progress, and lets a server answer other requests now and then. */
  progress(step: string, done: number, total?: number): Promise<void>;
}

/** A partial clone must not fetch what it lacks just to be indexed. */
export const OFFLINE = { env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" } };

/** `git log`, whatever the user's config says. */
export const PLAIN_LOG = ["log", "-z", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8"];

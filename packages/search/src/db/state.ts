import type { FolderStates } from "../build/survey.ts";
import type { Db } from "./open.ts";
import { INDEX_VERSION, meta } from "./schema.ts";

/** What the index was last built from. */
export interface IndexState {
  /** The redaction settings and the forgotten ids, hashed. Under others, no stored text can be kept. */
  rules: string;
  capturing: boolean;
  /** Everything that `survey` saw, hashed. */
  signature: string;
  headStamp: string;
  tip: string;
  shallow: string;
  folders: FolderStates;
  /** Before `init`: how many older commits wait to be read. */
  unread: number;
  /** The repository's page on its host, and what comes before a pull request's number there. */
  pullRequestUrl: string;
  revision: string;
}

/** Undefined for an index that is new, or that another version of whytrail built. */
export function readState(db: Db): IndexState | undefined {
  if (db.$client.pragma("user_version", { simple: true }) !== INDEX_VERSION) return undefined;
  const row = db.select().from(meta).get();
  return row && JSON.parse(row.value);
}

export function writeState(db: Db, state: IndexState): void {
  const value = JSON.stringify(state);
  db.insert(meta)
    .values({ key: "state", value })
    .onConflictDoUpdate({ target: meta.key, set: { value } })
    .run();
}

import type { Db } from "./open.ts";
import { INDEX_VERSION, meta } from "./schema.ts";

/** What each history folder held when it was last read, by the hash of its path. */
export type FolderStates = Record<string, { stamp: string; count: number; isLeaf: boolean; files: string }>;

/** What the index was last built from. */
export interface IndexState {
  /**
   * A hash of the redaction settings and the forgotten ids. When it changes, the index is rebuilt, so that no old
   * text stays.
   */
  rules: string;
  capturing: boolean;
  /** A hash of the snapshot of the inputs. While it matches, the index is up to date. */
  signature: string;
  headStamp: string;
  tip: string;
  shallow: string;
  folders: FolderStates;
  /** How many older commits wait to be read. */
  unread: number;
  /** What comes before a pull request's number in its address. Empty when the host is unknown. */
  pullRequestUrl: string;
  revision: string;
  /** A hash of the verdicts in force. */
  verdicts: string;
  /** The generation of the guard file that goes with this index. Empty until a change is checked. */
  guards: string;
}

/** Undefined for an index that is new, or that another version of whytrail built. */
export function readIndexState(db: Db): IndexState | undefined {
  if (db.$client.pragma("user_version", { simple: true }) !== INDEX_VERSION) return undefined;
  const row = db.select().from(meta).get();
  return row && JSON.parse(row.value);
}

export function writeIndexState(db: Db, state: IndexState): void {
  const value = JSON.stringify(state);
  db.insert(meta)
    .values({ key: "state", value })
    .onConflictDoUpdate({ target: meta.key, set: { value } })
    .run();
}

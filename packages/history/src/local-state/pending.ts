import { basename } from "node:path";
import { ancestorsAmong, type ObjectReader, type Repo } from "@whytrail/git";
import type { Redacted } from "@whytrail/redact";
import { FORGOTTEN_DIR } from "../paths.ts";
import { isTextList, RecordFolder } from "./record-folder.ts";

/** The `commit` of lines that describe none, and that the next commit on any branch carries. */
export const ANY_COMMIT = "*";

/** History lines that no commit carries yet. */
export interface Pending {
  name: string;
  /** The next commit on a descendant of this commit carries the lines. */
  commit: string;
  lines: Redacted<string>[];
  /** The notes that went into the lines, in case the hook died before it could clear them. */
  notes?: string[];
  corrections?: Corrections | undefined;
  /** The lines stand in for this note until the commit of these files takes it. */
  standsInFor?: { note: string; files: string[] };
}

/** Damage that a commit did to the history files because no pre-commit hook ran, for a later commit to repair. */
export interface Corrections {
  /** Tombstones and verdicts that it removed, as reverting a `forget` does. */
  tombstones: { path: string; oid: string }[];
  /** Entries that it should not have added: forgotten ones, and those in an archive that a cherry-pick brought along. */
  strays: { path: string; id: string }[];
}

export const pendingFolder = new RecordFolder<Pending>(
  "pending",
  (fields) => typeof fields.commit === "string" && isTextList(fields.lines),
  { isShared: true },
);

export function listPending(repo: Repo): Pending[] {
  return pendingFolder.read(repo).records;
}

/** Those of the records' commits whose lines count at `tip`. */
export async function pendingCommitsAt(
  repo: Repo,
  objects: ObjectReader,
  commits: readonly string[],
  tip: string | undefined,
): Promise<Set<string>> {
  const named = commits.filter((commit) => commit !== ANY_COMMIT);
  return new Set([ANY_COMMIT, ...(tip ? await ancestorsAmong(repo.root, objects, named, tip) : [])]);
}

export const pendingWithNotes = (repo: Repo): Pending[] =>
  listPending(repo).filter(({ notes }) => notes?.length);

/** The file names of the tombstones that wait to be put back. They hide their entries meanwhile. */
export function pendingTombstones(records: readonly Pending[]): string[] {
  return records
    .flatMap(({ corrections }) => corrections?.tombstones ?? [])
    .filter(({ path }) => path.startsWith(`${FORGOTTEN_DIR}/`))
    .map(({ path }) => basename(path));
}

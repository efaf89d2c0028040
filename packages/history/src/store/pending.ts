import type { Repo } from "@whytrail/git";
import type { Redacted } from "@whytrail/redact";
import { isTextList, RecordFolder } from "./records.ts";

/** History lines that no commit carries yet. Every seal starts as one of these, so that a crash loses nothing. */
export interface Pending {
  name: string;
  /** The next seal on a descendant of this commit carries the lines. */
  commit: string;
  lines: Redacted<string>[];
  /** The notes that went into the lines, in case the hook died before it could clear them. */
  notes?: string[];
  /** Set while a seal is under way: once that commit is on the branch, the lines are safe there. */
  sealedAs?: string;
}

export const pendingFolder = new RecordFolder<Pending>(
  "pending",
  (fields) => typeof fields.commit === "string" && isTextList(fields.lines),
);

export function listPending(repo: Repo): Pending[] {
  return pendingFolder.read(repo).records;
}

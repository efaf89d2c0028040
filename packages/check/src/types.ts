import type { FileChange } from "@whytrail/git";
import type { Decision } from "@whytrail/history";
import type { DecidedLines } from "./lines/types.ts";

/** A decision in force, with what is needed to hold a change against it. */
export interface Guard {
  context_id: string;
  /** As `decisionRef` makes it. */
  id: string;
  commit?: string | undefined;
  decision: Decision;
  /** The decision's own files, or else its commit's. */
  files: string[];
  lines?: DecidedLines | undefined;
}

export interface Change {
  /** Their hunks have no context lines. */
  files: FileChange[];
  /** A file's whole text, also of one that did not change. It may start git, so ask only once a guard has matched. */
  read(path: string, side: "before" | "after"): Promise<string | undefined>;
}

/** What `check --json` prints. */
export interface Conflict {
  context_id: string;
  kind: "rejected" | "undone" | "returned";
  /** The decision's title. */
  decision: string;
  decision_id: string;
  reason: string;
  /** The rejected option that came in. */
  option: string | null;
  path: string;
  line: number;
  /** The line that was added or removed. */
  text: string;
  commit?: string | undefined;
}

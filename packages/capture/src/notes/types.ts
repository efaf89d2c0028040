import type { Findings } from "@whytrail/extract";

/** Who wrote a note, when it was not a person or their coding agent. */
export type NoteSource = "run" | "model";

/** What `whytrail log` takes. */
export interface NoteInput {
  /** Free text, which may hold labelled lines of its own, unless the note has a `source`. */
  text?: string | undefined;
  decision?: string | undefined;
  reason?: string | undefined;
  /** Each is an option, or "option | why not". */
  rejected?: readonly string[] | undefined;
  tradeoffs?: readonly string[] | undefined;
  risk?: string | undefined;
  /** Ids, or unique starts of ids, of the entries that this replaces. */
  supersedes?: readonly string[] | undefined;
  bug?: string | undefined;
  cause?: string | undefined;
  fix?: string | undefined;
  lesson?: string | undefined;
  /** Commands that a run executed, with their results. Only a note with the source `run` has them. */
  tests?: readonly { command: string; result: string }[] | undefined;
  /** Files or folders, from the repository's root. The note waits for a commit of one of them. */
  files?: readonly string[] | undefined;
  /** Its decisions and bugs are archived with this source, in place of `note`. */
  source?: NoteSource | undefined;
}

/** A note, redacted. */
export interface Note {
  /** Stays the same for as long as the note's text does. */
  id: string;
  /** The branch whose log holds it; `HEAD` when detached. */
  branch: string;
  /** ISO 8601. Empty for a note written by hand with no time. */
  time: string;
  text: string;
  files: string[];
  findings: Findings;
  source?: NoteSource;
}

/** A note that no commit is expected to take. */
export interface StrandedNote extends Note {
  /** What it was written on or about, and is no longer there. `commit`: one that took it, and was thrown away. */
  gone: "branch" | "work" | "commit";
}

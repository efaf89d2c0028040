import type { Findings } from "@whytrail/extract";

/** One passage of a coding agent's conversation, redacted, as a commit would store it. */
export interface Quote {
  id: string;
  conversation: { agent: string; id: string };
  /** The changed files that the conversation edited. */
  files: string[];
  /** One decision or one bug. */
  findings: Findings;
}

/** A quote, with the hashes by which it is known again. */
export interface FoundQuote extends Quote {
  passages: string[];
  /** The changed lines that its part of the conversation wrote. */
  lines: string[];
}

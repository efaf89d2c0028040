/** What a clause does in a message. */
export type ClauseKind =
  /** What its author did: "add retries", "the page now has tabs". */
  | "change"
  /** About the commit itself: "no functional change", "tests pass", "see #12". */
  | "remark"
  /** "When the list is empty". */
  | "condition"
  /** A place, a time, a name or anything else without a verb: "admin page". */
  | "phrase"
  /** A neutral word on how something works, which may only restate the change: "the job runs at two". */
  | "description"
  /** Has its own subject and verb: "the gateway is slow". */
  | "statement"
  /** "Too slow", "no longer needed". */
  | "judgement"
  /** What is gained: "saves a query". */
  | "purpose";

export const tellsWhy = (kind: ClauseKind): boolean =>
  kind === "statement" || kind === "judgement" || kind === "purpose";

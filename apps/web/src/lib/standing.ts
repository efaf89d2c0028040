import type { FoundDecision, FoundEntry } from "@whytrail/search";

export const STANDING_LABELS = {
  active: "In force",
  "needs review": "Needs review",
  superseded: "Superseded",
  retired: "Retired",
  reverted: "Reverted",
} as const;

export type Standing = (typeof STANDING_LABELS)[keyof typeof STANDING_LABELS];

export function standingOf({ status, needs_review }: FoundDecision): Standing {
  return STANDING_LABELS[status === "active" && needs_review ? "needs review" : status];
}

/** Whether a decision has ended while the rest of its entry stands. */
export const endedAlone = (entry: FoundEntry, { status }: FoundDecision): boolean =>
  entry.status === "active" && status !== "active";

/** What a list must say of an entry as a whole. Undefined when there is nothing to warn of. */
export function entryStanding({ status, decisions }: FoundEntry): Standing | undefined {
  const all = decisions.map(standingOf);
  if (status === "active") return all.find((standing) => standing === "Needs review");
  if (status === "reverted") return "Reverted";
  const isRetired = all.includes("Retired") && decisions.every(({ replaced_by }) => replaced_by.length === 0);
  return isRetired ? "Retired" : "Superseded";
}

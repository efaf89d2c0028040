import type { FoundDecision, FoundEntry } from "@whytrail/search";

export type Standing = "In force" | "Needs review" | "Superseded" | "Retired" | "Reverted";

export function standingOf({ status, needs_review }: FoundDecision): Standing {
  if (status === "active") return needs_review ? "Needs review" : "In force";
  if (status === "reverted") return "Reverted";
  return status === "retired" ? "Retired" : "Superseded";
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

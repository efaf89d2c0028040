import type { Bug, ContextEntry, Decision } from "@whytrail/history";

/** False for what only restates a commit's first line or its diff, which takes little room. */
export function hasOwnReason(decision: Decision): boolean {
  if (decision.source === "diff") return false;
  return (
    decision.source !== "message" || decision.rationale !== "" || decision.rejected_alternatives.length > 0
  );
}

export function isDiagnosed(bug: Bug): boolean {
  return bug.source !== "message" || bug.root_cause !== "" || bug.lesson !== "";
}

export function entrySummary(entry: ContextEntry): string {
  return entry.summary.trim() || "(no summary)";
}

/** A comment explains a few lines, not the commit, so it is never what an entry is called. */
export function canBeHeadline(decision: Decision): boolean {
  return hasOwnReason(decision) && decision.source !== "comment" && decision.title !== "";
}

export function headline(entry: ContextEntry): string {
  return entry.decisions.find(canBeHeadline)?.title ?? entrySummary(entry);
}

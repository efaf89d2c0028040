import { type Bug, type ContextEntry, type Decision, hasReason } from "@whytrail/history";

export function isDiagnosed(bug: Bug): boolean {
  return bug.source !== "message" || bug.root_cause !== "" || bug.lesson !== "";
}

export function entrySummary(entry: ContextEntry): string {
  return entry.summary.trim() || "(no summary)";
}

/**
 * An entry is not called after a quote from its files or a conversation, which may explain only a part of it, nor
 * after a bare fact that was read from its diff or message.
 */
export function canBeHeadline(decision: Decision): boolean {
  const { source, title } = decision;
  if (source === "diff" || source === "comment" || source === "conversation" || title === "") return false;
  return source !== "message" || hasReason(decision);
}

export function headline(entry: ContextEntry): string {
  return entry.decisions.find(canBeHeadline)?.title ?? entrySummary(entry);
}

import { type Decision, hasReason, type Source } from "@whytrail/history";

/** From here up, somebody set out to record the decision. Below, it was picked out of a message or a file. */
export const DELIBERATE = 6;

const BY_SOURCE: Record<Source, number> = {
  note: 6,
  adr: 6,
  run: 6,
  pr: 3,
  conversation: 3,
  message: 2,
  model: 1,
  comment: 1,
  diff: 1,
};

/** How much a newcomer needs to know of a decision, by who stated it and how fully. 0 for a fact. */
export function decisionWeight(decision: Decision): number {
  if (!hasReason(decision)) return 0;
  const { source = "note", rationale, rejected_alternatives: rejected } = decision;
  const base = BY_SOURCE[source];
  if (rejected.length === 0) return base;
  // "Use A instead of B", with no word of why, is seldom more than a commit's subject.
  if (!rationale.trim() && !rejected.some(({ reason }) => reason)) return base < DELIBERATE ? 1 : base;
  return base + (rejected.some(({ reason }) => reason) ? 2 : 1);
}

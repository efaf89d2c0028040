import type { Bug, ContextEntry, Decision } from "./schema.ts";

/** Only these are counted, filtered and ranked as decisions. Any other is a fact, such as "Add dependency zod". */
export const hasReason = ({ rationale, rejected_alternatives }: Decision): boolean =>
  rationale.trim() !== "" || rejected_alternatives.length > 0;

export const hasCause = ({ root_cause }: Bug): boolean => root_cause.trim() !== "";

/** Whether an entry says why, in a decision or in a bug's cause. */
export const saysWhy = ({ decisions, bugs }: Pick<ContextEntry, "decisions" | "bugs">): boolean =>
  decisions.some(hasReason) || bugs.some(hasCause);

/** What someone noted or labelled as a decision is one, even with no reason. What the diff shows is only a fact. */
export const isStated = (decision: Decision): boolean => hasReason(decision) || decision.source !== "diff";

import { isCleared, type PhaseStatus, WORKFLOW_PHASES, type WorkflowStatus } from "@whytrail/workflow";

type Move = "gate" | "run" | "approve" | "advance";

export interface OfferedActions extends Record<Move | "waive" | "abort", boolean> {
  /** The one that moves the workflow on. */
  first: Move | undefined;
}

/** A manual workflow is published by hand, so its pull request waits for no approval. */
export const approvalOf = ({ manual }: WorkflowStatus, { name, approval }: PhaseStatus) =>
  manual && name === "pr" ? null : approval;

export function lacksApproval(workflow: WorkflowStatus, phase: PhaseStatus): boolean {
  return (approvalOf(workflow, phase)?.state ?? "approved") !== "approved";
}

/** The actions that make sense with `shown` on the page. Each is checked again when it is taken. */
export function offeredActions(workflow: WorkflowStatus, shown: PhaseStatus): OfferedActions {
  const { status, manual, phase, blockers, can_advance } = workflow;
  const [blocker] = blockers;
  const isReached = WORKFLOW_PHASES.indexOf(shown.name) <= WORKFLOW_PHASES.indexOf(phase);
  const isFree = status === "active" && isReached && blocker?.action !== "wait";
  const isCurrent = isFree && shown.name === phase;
  const standsIn = manual && shown.gates.some((gate) => gate.needs_model && !isCleared(gate));
  const offered = {
    abort: status === "active",
    gate: isFree && (isCurrent || !isCleared(shown)),
    waive: isFree,
    run: isCurrent && !manual,
    approve: isFree && (standsIn || lacksApproval(workflow, shown)),
    advance: isCurrent && can_advance,
  };
  if (blocker && blocker.phase !== shown.name) return { ...offered, first: undefined };
  if (blocker?.action === "approve") return { ...offered, first: "approve" };
  return { ...offered, first: offered.run ? "run" : blocker ? "gate" : "advance" };
}

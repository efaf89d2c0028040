import {
  isCleared,
  PHASES,
  type PhaseStatus,
  type WorkflowResult,
  type WorkflowStatus,
} from "@whytrail/runs/workflow";

type Move = "gate" | "run" | "approve" | "advance";

export interface Offers extends Record<Move | "waive" | "abort", boolean> {
  /** The one that moves the workflow on. */
  first: Move | undefined;
}

/** An approval of the pull request blocks no gate, so only the run that stopped for it tells. */
export function awaitsPublishing(
  { phase, phases }: WorkflowStatus,
  ended: WorkflowResult | undefined,
): boolean {
  const isAsked = ended?.phase === "pr" && ended.outcome === "needs-approval";
  return phase === "pr" && isAsked && phases.at(-1)?.approval?.state !== "approved";
}

/** The actions that make sense with `shown` on the page. Each is checked again when it is taken. */
export function offersOf(
  workflow: WorkflowStatus,
  shown: PhaseStatus,
  ended: WorkflowResult | undefined,
): Offers {
  const { status, manual, phase, blockers, can_advance } = workflow;
  const [blocker] = blockers;
  const isReached = PHASES.indexOf(shown.name) <= PHASES.indexOf(phase);
  const isFree = status === "active" && isReached && blocker?.action !== "wait";
  const isCurrent = isFree && shown.name === phase;
  const standsIn = manual && shown.gates.some((gate) => gate.needs_model && !isCleared(gate));
  const isUnapproved = shown.approval !== null && shown.approval.state !== "approved";
  const offered = {
    abort: status === "active",
    gate: isFree && (isCurrent || !isCleared(shown)),
    waive: isFree,
    run: isCurrent && !manual,
    approve: isFree && (standsIn || (isUnapproved && !(manual && shown.name === "pr"))),
    advance: isCurrent && can_advance,
  };
  if (blocker && blocker.phase !== shown.name) return { ...offered, first: undefined };
  if (blocker?.action === "approve" || awaitsPublishing(workflow, ended))
    return { ...offered, first: "approve" };
  return { ...offered, first: offered.run ? "run" : blocker ? "gate" : "advance" };
}

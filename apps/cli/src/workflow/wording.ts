import type {
  ApprovalStatus,
  Blocker,
  Damage,
  GateFinding,
  GateRound,
  GateStatus,
  PhaseStatus,
  WorkflowStatus,
} from "@whytrail/workflow";

// A workflow's state as plain sentences, for the terminal and for the MCP server.

const by = (names: readonly string[]): string => (names.length > 0 ? ` by ${names.join(", ")}` : "");

export function workflowStateText({ status, phase, phases }: WorkflowStatus): string {
  if (status === "aborted") return `aborted in ${phase}`;
  const where = status === "done" ? "done" : `${phase}: ${phases.find(({ name }) => name === phase)?.state}`;
  // A list has no room for each phase, and must not let these go unseen.
  const doubts = phases
    .filter(({ name }) => status === "done" || name !== phase)
    .filter(({ state }) => state === "waived" || state === "stale" || state === "failed")
    .map(({ name, state }) => `${name} ${state}`);
  return doubts.length > 0 ? `${where} (${doubts.join(", ")})` : where;
}

/** A person's approval is not a review, and a waiver is not a pass. */
export function gateState({ state, approved, by: names }: GateStatus): string {
  if (state === "waived") return `waived${by(names)}`;
  return state === "passed" && approved ? `approved${by(names)}` : state;
}

export function approvalState({ state, by: names }: ApprovalStatus): string {
  if (state === "pending") return "pending";
  return state === "approved" ? `approved${by(names)}` : "stale";
}

export function findingText({ severity, file, line, text }: GateFinding): string {
  const place = file ? ` ${file}${line ? `:${line}` : ""}` : "";
  return `${severity === "must-fix" ? "Must fix" : "Suggestion"}${place}: ${text}`;
}

export function mustFixFirst<T extends GateFinding>(findings: readonly T[]): T[] {
  return findings.toSorted((a, b) => Number(b.severity === "must-fix") - Number(a.severity === "must-fix"));
}

export function roundsText(rounds: readonly GateRound[]): string {
  const counts = rounds.map(({ scope, failures }, at) =>
    scope && scope !== rounds[at - 1]?.scope ? `${scope} ${failures}` : failures,
  );
  return `Failures by round: ${counts.join(", ")}`;
}

/** Why the last run stopped, when no gate says it. That reason is not among the blockers. */
export const lastRunStop = ({ lead }: WorkflowStatus): Blocker[] =>
  lead?.action === "gate" && !lead.gate ? [lead] : [];

export const blockerText = ({ reason }: Blocker): string => `Blocked: ${reason}`;

export const damageText = ({ problem }: Damage): string => `Damaged: ${problem}`;

/** Whether anything has happened in a phase, or is due now. */
export function isBegun(phase: PhaseStatus, status: WorkflowStatus): boolean {
  return phase.name === status.phase || phase.gates.some(({ state }) => state !== "pending");
}

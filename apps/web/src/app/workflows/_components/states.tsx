import type { GateState, PhaseStatus, WorkflowPhase, WorkflowStatus } from "@whytrail/workflow";
import { ArrowRight, Ban, CircleDot, CircleHelp, Flag, History, TriangleAlert, X } from "lucide-react";
import { RunStatusBadge } from "@/components/run/status-badge.tsx";
import type { StepState } from "@/components/run/step-mark.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { lacksApproval } from "@/lib/workflows/offers.ts";

export const PHASE_NAMES: Record<WorkflowPhase, string> = {
  spec: "Spec",
  plan: "Plan",
  dev: "Dev",
  test: "Test",
  pr: "Pull request",
};

export const GATE_STATES: Record<GateState, { label: string; tone: Tone; step: StepState }> = {
  pending: { label: "Pending", tone: "neutral", step: "pending" },
  running: { label: "Running", tone: "accent", step: "running" },
  passed: { label: "Passed", tone: "good", step: "done" },
  failed: { label: "Failed", tone: "bad", step: "failed" },
  stale: { label: "Stale", tone: "warn", step: "stale" },
  waived: { label: "Waived", tone: "warn", step: "waived" },
};

export function phaseStepState(one: PhaseStatus, workflow: WorkflowStatus): StepState {
  const { phase, status, run } = workflow;
  const { step } = GATE_STATES[one.state];
  if (one.name !== phase || status === "done") return step;
  if (status === "aborted") return step === "pending" ? "stopped" : step;
  if (run?.status === "waiting" || run?.status === "running") return run.status;
  return step === "pending" || (step === "done" && lacksApproval(workflow, one)) ? "open" : step;
}

export function WorkflowBadge({ workflow }: { workflow: WorkflowStatus }) {
  const { status, run } = workflow;
  if (status === "active" && run && run.status !== "finished" && run.status !== "cancelled") {
    return <RunStatusBadge status={run.status} />;
  }
  const [label, tone, Icon] = badgeLook(workflow);
  return (
    <Badge tone={tone}>
      <Icon /> {label}
    </Badge>
  );
}

function badgeLook({ status, phases, lead: first, damaged }: WorkflowStatus): [string, Tone, typeof X] {
  if (status === "aborted") return ["Aborted", "neutral", Ban];
  if (damaged.length > 0) return ["Damaged", "bad", TriangleAlert];
  if (status === "done") {
    const isWaived = phases.some(({ state }) => state === "waived");
    return isWaived ? ["Done, with a waiver", "warn", Flag] : ["Done", "good", Flag];
  }
  if (!first) return ["Ready to advance", "accent", ArrowRight];
  if (first.action === "approve") return ["Needs your approval", "accent", CircleHelp];
  if (first.action === "gate" && !first.gate) return ["Blocked", "bad", X];
  const gates = phases.find(({ name }) => name === first.phase)?.gates;
  const state = gates?.find(({ name }) => name === first.gate)?.state;
  if (state === "failed") return ["Gate failed", "bad", X];
  return state === "stale" ? ["Stale", "warn", History] : ["In progress", "neutral", CircleDot];
}

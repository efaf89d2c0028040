import type { GateStatus, WorkflowStatus } from "@whytrail/workflow";

/** Names a workflow's own files without their folder, which a page gives once. */
export function withShortPaths(workflow: WorkflowStatus): WorkflowStatus {
  const short = (text: string) => text.replaceAll(`${workflow.folder}/`, "");
  const shortGate = (gate: GateStatus): GateStatus => ({
    ...gate,
    reason: short(gate.reason),
    findings: gate.findings.map((finding) => ({ ...finding, file: finding.file && short(finding.file) })),
  });
  return {
    ...workflow,
    blockers: workflow.blockers.map((blocker) => ({ ...blocker, reason: short(blocker.reason) })),
    lead: workflow.lead && { ...workflow.lead, reason: short(workflow.lead.reason) },
    phases: workflow.phases.map((phase) => ({ ...phase, gates: phase.gates.map(shortGate) })),
  };
}

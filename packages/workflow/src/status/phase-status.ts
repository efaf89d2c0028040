import type { ProjectConfig } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { readPlan } from "../deliverables/plan.ts";
import type { PhaseRecord, WorkflowPhase, WorkflowProgress } from "../schema.ts";
import { chainOf } from "../state/chain-config.ts";
import { readWorkflowFile } from "../state/files.ts";
import type { GateName } from "../state/gate-table.ts";
import { type ContentDigests, changedSince, type Digester, type Judge, watchedBy } from "../state/judged.ts";
import { damageOf } from "../state/locate.ts";
import { readPhaseRecord, redactResult } from "../state/store.ts";
import type { ApprovalStatus, Damage, GateStatus, LocatedWorkflow, PhaseStatus } from "../state/types.ts";
import { chainState, gateStatus } from "./rules.ts";

export interface StatusSources {
  located: LocatedWorkflow;
  config: ProjectConfig;
  redactor: Redactor;
  digests: Digester;
  /** Only while a run is at work. */
  progress: WorkflowProgress | undefined;
}

export const hasApproval = (phase: WorkflowPhase): boolean => phase !== "dev" && phase !== "test";

/** The chain that this workflow has to pass. */
function chainFor(located: LocatedWorkflow, config: ProjectConfig, phase: WorkflowPhase): GateName[] {
  const isSimple =
    phase === "plan" && readPlan(readWorkflowFile(located, "plan.md") ?? "").complexity === "L1";
  return chainOf(config, phase).filter((name) => !(isSimple && name === "business-review"));
}

/** With a file that cannot be read, nothing in the phase counts. */
export async function phaseStatus(
  view: StatusSources,
  phase: WorkflowPhase,
): Promise<{ status: PhaseStatus; damage?: Damage }> {
  const { located, config } = view;
  const deliverables = deliverablesOf(phase).map(({ file }) => file);
  const whole = (gates: GateStatus[], approval: ApprovalStatus): PhaseStatus => ({
    name: phase,
    state: chainState(gates),
    gates,
    approval: hasApproval(phase) ? approval : null,
    deliverables,
  });
  try {
    const record = readPhaseRecord(located, phase);
    const gates: GateStatus[] = [];
    for (const name of chainFor(located, config, phase)) gates.push(await gateIn(view, phase, name, record));
    return { status: whole(gates, await approvalIn(view, phase, record)) };
  } catch (error) {
    const damage = damageOf(located.workflow.id, error);
    const gates = chainOf(config, phase).map((name) => ({ ...gateStatus(name), reason: damage.problem }));
    return { status: whole(gates, NO_APPROVAL), damage };
  }
}

const NO_APPROVAL: ApprovalStatus = { state: "pending", at: null, by: [] };

async function changes(
  { located, digests }: StatusSources,
  phase: WorkflowPhase,
  judge: Judge,
  judged: ContentDigests,
) {
  return changedSince(judged, await digests(phase, watchedBy(located.workflow, phase, judge)));
}

async function gateIn(
  view: StatusSources,
  phase: WorkflowPhase,
  name: GateName,
  record: PhaseRecord,
): Promise<GateStatus> {
  const { located, progress, redactor } = view;
  if (progress?.phase === phase && progress.gate === name) {
    const { reason = "", findings = [], rounds = [] } = progress;
    return { ...gateStatus(name), state: "running", reason, findings, rounds };
  }
  const result = record.gates[name];
  if (!result || (result.approved && !located.workflow.manual)) return gateStatus(name);
  return gateStatus(name, redactResult(redactor, result), await changes(view, phase, name, result.judged));
}

async function approvalIn(
  view: StatusSources,
  phase: WorkflowPhase,
  { approval }: PhaseRecord,
): Promise<ApprovalStatus> {
  if (!approval) return NO_APPROVAL;
  const changed = await changes(view, phase, "approval", approval.judged);
  const { at, by } = view.redactor.value({ at: approval.at, by: approval.by });
  return { state: changed.length > 0 ? "stale" : "approved", at, by };
}

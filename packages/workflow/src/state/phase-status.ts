import type { ProjectConfig } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { readPlan } from "../deliverables/plan.ts";
import type { Phase, PhaseRecord, WorkflowProgress } from "../schema.ts";
import { chainOf } from "./chain-config.ts";
import { readWorkflowFile } from "./files.ts";
import type { GateName } from "./gate-table.ts";
import { changedSince, type Digester, type Digests, type Judge, watchedBy } from "./judged.ts";
import { damageOf } from "./locate.ts";
import { chainState, gateStatus } from "./rules.ts";
import { readRecord, redactResult } from "./store.ts";
import type { ApprovalStatus, Damage, GateStatus, Located, PhaseStatus } from "./types.ts";

export interface View {
  located: Located;
  config: ProjectConfig;
  redactor: Redactor;
  digests: Digester;
  /** Only while a run is at work. */
  progress: WorkflowProgress | undefined;
}

export const hasApproval = (phase: Phase): boolean => phase !== "dev" && phase !== "test";

/** The chain that this workflow has to pass. */
function chainFor(located: Located, config: ProjectConfig, phase: Phase): GateName[] {
  const isSimple =
    phase === "plan" && readPlan(readWorkflowFile(located, "plan.md") ?? "").complexity === "L1";
  return chainOf(config, phase).filter((name) => !(isSimple && name === "business-review"));
}

/** With a file that cannot be read, nothing in the phase counts. */
export async function phaseStatus(
  view: View,
  phase: Phase,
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
    const record = readRecord(located, phase);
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

async function changes({ located, digests }: View, phase: Phase, judge: Judge, judged: Digests) {
  return changedSince(judged, await digests(phase, watchedBy(located.workflow, phase, judge)));
}

async function gateIn(view: View, phase: Phase, name: GateName, record: PhaseRecord): Promise<GateStatus> {
  const { located, progress, redactor } = view;
  if (progress?.phase === phase && progress.gate === name) {
    const { reason = "", findings = [], rounds = [] } = progress;
    return { ...gateStatus(name), state: "running", reason, findings, rounds };
  }
  const result = record.gates[name];
  if (!result || (result.approved && !located.workflow.manual)) return gateStatus(name);
  return gateStatus(name, redactResult(redactor, result), await changes(view, phase, name, result.judged));
}

async function approvalIn(view: View, phase: Phase, { approval }: PhaseRecord): Promise<ApprovalStatus> {
  if (!approval) return NO_APPROVAL;
  const changed = await changes(view, phase, "approval", approval.judged);
  const { at, by } = view.redactor.value({ at: approval.at, by: approval.by });
  return { state: changed.length > 0 ? "stale" : "approved", at, by };
}

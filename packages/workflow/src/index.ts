export {
  type PhaseContent,
  phaseContent,
  workflowChanges,
} from "./content.ts";
export { type GateOptions, gateWorkflow, runWorkflow } from "./control.ts";
export { FIX_REPLY } from "./gates/fix.ts";
export { AUTHENTICITY_REPLY } from "./gates/phase/authenticity.ts";
export type { Evidence } from "./gates/phase/evidence.ts";
export { LENSES } from "./gates/review/joint.ts";
export { jointReply } from "./gates/review/joint-reply.ts";
export { PLAN_REVIEW, REVIEW } from "./gates/review/replies.ts";
export type { CaseResult, TestResults } from "./gates/tests/schema.ts";
export { workflowKind } from "./kind.ts";
export {
  MAX_CONCURRENCY,
  type WorkflowResult,
  workflowInputSchema,
  workflowResultSchema,
} from "./run-schema.ts";
export { type Finding, type GateState, PHASES, type Phase, phaseSchema, type Round } from "./schema.ts";
export { abortWorkflow } from "./state/abort.ts";
export { advance } from "./state/advance.ts";
export { approvePhase, waiveGate } from "./state/decide.ts";
export { GATES } from "./state/gate-table.ts";
export { type Digests, judgedNow, once } from "./state/judged.ts";
export { findWorkflow, WorkflowNotFound } from "./state/locate.ts";
export { isCleared } from "./state/rules.ts";
export { type StartOptions, startWorkflow } from "./state/start.ts";
export { listWorkflows, workflowStatus } from "./state/status.ts";
export { saveGate } from "./state/store.ts";
export type {
  ApprovalStatus,
  Blocker,
  Damage,
  GateStatus,
  Located,
  PhaseStatus,
  WorkflowList,
  WorkflowRun,
  WorkflowStatus,
} from "./state/types.ts";

export { abortWorkflow } from "./actions/abort.ts";
export { advance } from "./actions/advance.ts";
export { approvePhase, waiveGate } from "./actions/approve-waive.ts";
export { startWorkflow, type WorkflowStartOptions } from "./actions/start.ts";
export { FIX_REPLY } from "./gates/fix.ts";
export { AUTHENTICITY_REPLY } from "./gates/phase/authenticity.ts";
export type { PullRequestEvidence } from "./gates/phase/evidence.ts";
export { LENSES } from "./gates/review/joint.ts";
export { jointReply } from "./gates/review/joint-reply.ts";
export { PLAN_REVIEW, REVIEW } from "./gates/review/replies.ts";
export type { CaseResult, CaseResults } from "./gates/tests/schema.ts";
export { workflowKind } from "./run/kind.ts";
export { type GateOptions, gateWorkflow, runWorkflow } from "./run/launch.ts";
export {
  MAX_CONCURRENCY,
  type WorkflowResult,
  workflowInputSchema,
  workflowResultSchema,
} from "./run-schema.ts";
export {
  type GateFinding,
  type GateRound,
  type GateState,
  phaseSchema,
  WORKFLOW_PHASES,
  type WorkflowPhase,
} from "./schema.ts";
export { GATES } from "./state/gate-table.ts";
export { type ContentDigests, judgedNow, once } from "./state/judged.ts";
export { findWorkflow, WorkflowNotFound } from "./state/locate.ts";
export { saveGate } from "./state/store.ts";
export type {
  ApprovalStatus,
  Blocker,
  Damage,
  GateStatus,
  LocatedWorkflow,
  PhaseStatus,
  WorkflowList,
  WorkflowRun,
  WorkflowStatus,
} from "./state/types.ts";
export {
  type PhaseContent,
  phaseContent,
  workflowChanges,
} from "./status/content.ts";
export { isCleared } from "./status/rules.ts";
export { listWorkflows, workflowStatus } from "./status/workflow-status.ts";

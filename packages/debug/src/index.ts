export { DEBUG_MODES, type DebugInput, debugInputSchema } from "./input.ts";
export { debug } from "./kind.ts";
export { diagnosisReply, fixReply, investigationReply, reviewReply, testReply } from "./prompts/replies.ts";
export {
  type Attempt,
  DEBUG_PHASES,
  type DebugPhase,
  type DebugRecord,
  type DebugStatus,
  type Delivery,
  type Diagnosis,
  debugRecordSchema,
  type Hypothesis,
  type Reproduction,
} from "./record/schema.ts";
export { debugExitCode } from "./results/exit-code.ts";
export { readDebugOutcome } from "./results/outcome.ts";
export {
  type PipelineResult,
  pipelineResultSchema,
  type Residual,
  type ReturnToCallerResult,
  returnToCallerResultSchema,
} from "./results/schema.ts";
export { unattendedResult } from "./results/unattended.ts";

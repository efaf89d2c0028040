export { DEBUG_MODES, type DebugInput, debugInputSchema } from "./input.ts";
export { debug } from "./kind.ts";
export { diagnosisReply, fixReply, investigationReply, reviewReply, testReply } from "./replies.ts";
export { endingOf } from "./results/ending.ts";
export { exitCodeOf } from "./results/exit-code.ts";
export { unattendedResult } from "./results/map.ts";
export {
  type PipelineResult,
  pipelineResultSchema,
  type Residual,
  type ReturnToCallerResult,
  returnToCallerResultSchema,
} from "./results/schema.ts";
export {
  type Attempt,
  type DebugRecord,
  type DebugStatus,
  type Delivery,
  type Diagnosis,
  debugRecordSchema,
  type Hypothesis,
  PHASES,
  type Phase,
  type Reproduction,
} from "./schema.ts";

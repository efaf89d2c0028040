export { type GateOptions, gateWorkflow, type RunOptions, runWorkflow } from "./control.ts";
export {
  MAX_CONCURRENCY,
  type WorkflowResult,
  workflowInputSchema,
  workflowResultSchema,
} from "./run-schema.ts";
export * from "./state/index.ts";

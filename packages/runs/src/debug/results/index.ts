export { type Ending, endingOf } from "./ending.ts";
export { DEBUG_EXIT, exitCodeOf } from "./exit-code.ts";
export { pipelineResult, returnToCallerResult, unattendedResult } from "./map.ts";
export * from "./schema.ts";

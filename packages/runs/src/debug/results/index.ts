export { endingOf } from "./ending.ts";
export { exitCodeOf } from "./exit-code.ts";
export { pipelineResult, returnToCallerResult, unattendedResult } from "./map.ts";
export * from "./schema.ts";

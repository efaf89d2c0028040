export { MAX_CASES, readCases } from "./cases.ts";
export { testFix } from "./gate.ts";
export * from "./schema.ts";
export { wavesOf } from "./waves.ts";

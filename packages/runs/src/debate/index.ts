export { debate } from "./kind.ts";
export { DEFAULT_ROUNDS, LAYERS, MAX_ROUNDS, type PlannedRound } from "./plan.ts";
export * from "./schema.ts";

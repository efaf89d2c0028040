export { continueDebate } from "./control.ts";
export { decisionsOf } from "./decisions.ts";
export { debate } from "./kind.ts";
export { SIDE_NAMES } from "./outcome.ts";
export { DEFAULT_ROUNDS, LAYERS, MAX_ROUNDS } from "./plan.ts";
export * from "./schema.ts";
export { debateStanding } from "./standing.ts";

// The rules of a debate, with no I/O. The library exports them.
export { REQUIRED_RETRY_ATTEMPTS } from "../engine/turn-facts.ts";
export { parseRoundSummary } from "./parse.ts";
export { type DebateLayer, type DebateOptions, debateStateMachine, type PlannedRound } from "./plan.ts";
export type { RoundInput, RoundSummary, StopReason, TurnSummary } from "./round.ts";
export { shouldStop } from "./stop.ts";
export { type Violation, validateRetryProtocol } from "./violations.ts";

export { continueDebate } from "./control.ts";
export { decisionsOf } from "./decisions.ts";
export { debate } from "./kind.ts";
export { SIDE_NAMES } from "./outcome.ts";
export { parseRoundSummary } from "./parse.ts";
export {
  DEFAULT_ROUNDS,
  type DebateLayer,
  type DebateOptions,
  debateStateMachine,
  LAYERS,
  MAX_ROUNDS,
  type PlannedRound,
} from "./plan.ts";
export { recordedDecisions } from "./recorded.ts";
export { replyForm } from "./reply.ts";
export type { RoundInput, RoundSummary, StopReason, TurnSummary } from "./round.ts";
export {
  type DebateResult,
  type DebateRound,
  type DebateTurn,
  debateInputSchema,
  debateProgressSchema,
  debateResultSchema,
  MAX_TOPIC_BYTES,
  type ShownRound,
} from "./schema.ts";
export { debateStanding } from "./standing.ts";
export { shouldStop } from "./stop.ts";
export { type Violation, validateRetryProtocol } from "./violations.ts";

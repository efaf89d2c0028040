export { continueDebate } from "./control.ts";
export { debate } from "./kind.ts";
export {
  DEFAULT_ROUNDS,
  type DebateLayer,
  type DebateOptions,
  debateStateMachine,
  LAYERS,
  MAX_DEBATE_ROUNDS,
  type PlannedRound,
} from "./plan.ts";
export { replyForm } from "./reply/form.ts";
export { parseRoundSummary } from "./reply/parse.ts";
export type { RoundSummary } from "./reply/summary.ts";
export { debateDecisions } from "./report/decisions.ts";
export { debateHeadline } from "./report/headline.ts";
export { SIDE_NAMES } from "./report/outcome.ts";
export type { RoundInput, StopReason, TurnSummary } from "./round.ts";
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
export { shouldStop } from "./stop.ts";
export { type Violation, validateRetryProtocol } from "./violations.ts";

import { runDecisionSchema, turnFactsSchema } from "@whytrail/engine";
import * as z from "zod/mini";
import { DEFAULT_ROUNDS, LAYERS, MAX_DEBATE_ROUNDS, ROUND_KINDS, ROUNDS_RULE, SIDES } from "./plan.ts";
import { VERDICTS } from "./reply/summary.ts";
import { STOP_REASONS, VIOLATION_KINDS } from "./round.ts";

export const MAX_TOPIC_BYTES = 512 * 1024;

const NO_TOPIC = "Give a topic to debate.";
const optionalText = z.optional(z.string());
const name = (what: string) => {
  const error = `${what} must be a name.`;
  return z.optional(z.string(error).check(z.trim(), z.minLength(1, error), z.maxLength(200, error)));
};

const roundCount = z._default(
  z.int(ROUNDS_RULE).check(z.gte(1, ROUNDS_RULE), z.lte(MAX_DEBATE_ROUNDS, ROUNDS_RULE)),
  DEFAULT_ROUNDS,
);
const fits = (text: string): boolean => new TextEncoder().encode(text).length <= MAX_TOPIC_BYTES;

export const debateInputSchema = z.object({
  topic: z
    .string(NO_TOPIC)
    .check(
      z.trim(),
      z.minLength(1, NO_TOPIC),
      z.refine(
        fits,
        `A topic can be ${MAX_TOPIC_BYTES / 1024} KB at most. Name the files for the agents to read instead.`,
      ),
    ),
  max_rounds: roundCount,
  layer: z._default(z.enum(LAYERS, `The layer must be one of: ${LAYERS.join(", ")}.`), "backend"),
  /** Agents by name. In a fullstack debate the first speaks for the backend, the second for the frontend. */
  architect: name("The architect"),
  adversary: name("The adversary"),
  /** The id of a past entry, which goes first in the briefing. */
  entry: name("The entry"),
});

export const debateContinuationSchema = z.object({
  rounds: roundCount,
  /** For both agents to read. */
  words: z.optional(
    z.string().check(z.trim(), z.refine(fits, `A remark can be ${MAX_TOPIC_BYTES / 1024} KB at most.`)),
  ),
});

const voice = {
  role: z.enum(["architect", "adversary"]),
  /** Whose plan is proposed, challenged or defended. Only a fullstack debate has both. */
  side: z.enum(SIDES),
  agent: z.string(),
};
const round = {
  round: z.number(),
  kind: z.enum(ROUND_KINDS),
  /** The adversary's closing ruling: a challenge with the number of the round that it judges. */
  closing: z.optional(z.boolean()),
};

const plannedRoundSchema = z.object({ ...round, voices: z.array(z.object(voice)) });

export const debateTurnSchema = z.object({
  ...voice,
  ...turnFactsSchema.shape,
  /** False when no try gave a usable reply. `error` then says why the last one failed. */
  parsed: z.boolean(),
  error: optionalText,
  length: z.number(),
  status: optionalText,
  propose: optionalText,
  challenge: optionalText,
  respond: optionalText,
  notes: optionalText,
  decision: z.optional(runDecisionSchema),
  blocked: optionalText,
  /** What the agent said before it was asked to restate. */
  first_reply: optionalText,
  verdict: z.optional(z.enum(VERDICTS)),
  /** Whether a challenger found nothing critical. Always false for an architect. */
  concedes: z.boolean(),
  /** One line for a table. */
  point: z.string(),
});

export const debateRoundSchema = z.object({ ...round, turns: z.array(debateTurnSchema) });

/** What `progress` holds while a debate runs. The last round may still lack a turn. */
export const debateProgressSchema = z.object({
  plan: z.array(plannedRoundSchema),
  rounds: z.array(debateRoundSchema),
});

const decisionSchema = z.extend(runDecisionSchema, { side: voice.side, risks: z.array(z.string()) });
const remarkSchema = z.object({ after: z.number(), text: z.string() });

export const debateResultSchema = z.object({
  /** The topic's start. The whole of it is in the run's input. */
  topic: z.string(),
  layer: z.enum(LAYERS),
  max_rounds: z.number(),
  stop_reason: z.enum(STOP_REASONS),
  consensus: z.boolean(),
  /** In a sentence or two: whether there was consensus, and why not. */
  conclusion: z.string(),
  /** The plan as it stands, then the response and the proposal that led to it. Null when no usable one came. */
  final_proposal: z.nullable(z.string()),
  /** Absent from a result of the first release, for which `debateDecisions` gives them. */
  decisions: z.optional(z.array(decisionSchema)),
  /** What the user said on continuing, and after which round. */
  remarks: z.optional(z.array(remarkSchema)),
  /** A remark whose rounds were cancelled before any was played. The next Continue sends it. */
  unheard: optionalText,
  disagreements: z.array(
    z.object({
      text: z.string(),
      /** Where it was last raised. */
      round: z.number(),
      side: voice.side,
      agent: z.string(),
      /** `answered` is the architect's word alone. Only `settled` was accepted by a challenger. */
      state: z.enum(["unanswered", "answered", "settled"]),
    }),
  ),
  table: z.array(z.object({ ...round, side: voice.side, agent: z.string(), point: z.string() })),
  cited: z.array(z.object({ id: z.string(), title: z.string(), commit: z.optional(z.string()) })),
  /** The agent that played every role, in separate conversations, if one did. */
  single_agent: z.nullable(z.string()),
  rounds: z.array(debateRoundSchema),
  violations: z.array(
    z.object({ round: z.number(), kind: z.enum(VIOLATION_KINDS), agent: optionalText, message: z.string() }),
  ),
});

export type DebateInput = z.infer<typeof debateInputSchema>;
export type DebateTurn = z.infer<typeof debateTurnSchema>;
export type DebateRound = z.infer<typeof debateRoundSchema>;
export type ShownRound = z.infer<typeof plannedRoundSchema>;
export type DebateProgress = z.infer<typeof debateProgressSchema>;
export type DebateResult = z.infer<typeof debateResultSchema>;
export type DebateDecision = z.infer<typeof decisionSchema>;
export type Remark = z.infer<typeof remarkSchema>;
export type Disagreement = DebateResult["disagreements"][number];

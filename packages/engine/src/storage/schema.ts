import * as z from "zod/mini";

export const RUN_FORMAT = 1;

export const usageSchema = z.object({
  calls: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  /** Null until an agent reports a cost. */
  cost_usd: z.nullable(z.number()),
});

const limit = z.optional(z.number().check(z.positive()));
export const budgetSchema = z.object({ minutes: limit, tokens: limit, cost_usd: limit });

export const questionSchema = z.object({
  /** Unique in its run. */
  id: z.string(),
  text: z.string(),
  /** What to read before answering, as Markdown. */
  detail: z.optional(z.string()),
  choices: z.array(
    z.object({
      value: z.string(),
      label: z.string(),
      /** Set when the answer needs words too, to what they should say. */
      asks_for: z.optional(z.string()),
    }),
  ),
});

export const answerSchema = z.object({ choice: z.string(), text: z.optional(z.string()) });

const stopSchema = z.enum(["waiting", "finished", "failed", "cancelled", "out-of-budget"]);

const identity = {
  version: z.literal(RUN_FORMAT),
  id: z.string(),
  kind: z.string(),
  title: z.string(),
  cwd: z.string(),
  input: z.unknown(),
  budget: budgetSchema,
};

const at = z.string();
const stored = z.optional(z.unknown());

/** A line of `events.jsonl`, which is the truth about a run. */
export const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("created"), at, ...identity }),
  z.object({ type: z.literal("started"), at, budget: z.optional(budgetSchema) }),
  z.object({ type: z.literal("step"), at, name: z.string(), value: stored, usage: z.optional(usageSchema) }),
  z.object({ type: z.literal("said"), at, text: z.string(), within: z.optional(z.string()) }),
  z.object({ type: z.literal("answered"), at, question: z.string(), answer: answerSchema }),
  z.object({ type: z.literal("message"), at, value: stored }),
  // `decisions` and `bugs` are the note's, with the user's edits. The note itself is gone once a commit has taken it.
  z.object({ type: z.literal("noted"), at, note: z.optional(z.string()), decisions: stored, bugs: stored }),
  // Takes back all that was noted before it.
  z.object({ type: z.literal("withdrawn"), at }),
  z.object({ type: z.literal("recorded"), at }),
  z.object({
    type: z.literal("stopped"),
    at,
    status: stopSchema,
    question: z.optional(questionSchema),
    result: stored,
    cut_short: z.optional(z.boolean()),
    error: z.optional(z.string()),
  }),
]);

/** A call that is under way. */
export const activitySchema = z.object({
  name: z.string(),
  agent: z.string(),
  step: z.string(),
  since: z.string(),
  /** The end of what the agent has said so far. */
  text: z.string(),
  tool: z.optional(z.string()),
  /** Why each earlier try of this turn failed. */
  failures: z.optional(z.array(z.string())),
});

/** `state.json`: the events added up, and what the run's process last had to show. */
export const stateSchema = z.object({
  ...identity,
  status: z.enum(["running", "interrupted", ...stopSchema.options]),
  created_at: at,
  updated_at: at,
  /** Time spent working, which leaves out waiting for an answer. */
  elapsed_ms: z.number(),
  usage: usageSchema,
  question: z.optional(questionSchema),
  result: stored,
  /** Whether the result is the one that a cancel left. */
  cut_short: z.optional(z.boolean()),
  error: z.optional(z.string()),
  recorded_at: z.optional(at),
  progress: stored,
  active: z.array(activitySchema),
});

export type RunUsage = z.infer<typeof usageSchema>;
export type Budget = z.infer<typeof budgetSchema>;
export type Question = z.infer<typeof questionSchema>;
export type RunAnswer = z.infer<typeof answerSchema>;
export type RunEvent = z.infer<typeof eventSchema>;
export type CallActivity = z.infer<typeof activitySchema>;
export type RunState = z.infer<typeof stateSchema>;
export type RunStatus = RunState["status"];

type Untimed<Event> = Event extends unknown ? Omit<Event, "at"> : never;
export type NewEvent = Untimed<RunEvent>;
export type Stop = Omit<Extract<NewEvent, { type: "stopped" }>, "type">;

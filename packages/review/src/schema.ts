import { runDecisionSchema, turnFactsSchema } from "@whytrail/engine";
import * as z from "zod/mini";

export const REVIEW_FORMAT = 1;
export const MAX_REVIEW_ROUNDS = 10;
const MAX_FILES = 20;
const MAX_WORDS = 20_000;

export const TOPIC_TYPES = [
  "code-implementation",
  "architecture-design",
  "bug-analysis",
  "technical-decision",
  "open-discussion",
] as const;

const typeSchema = z.enum(TOPIC_TYPES, `The type is one of: ${TOPIC_TYPES.join(", ")}.`);
const ROUNDS = `Give from 1 to ${MAX_REVIEW_ROUNDS} rounds.`;
const roundsSchema = z.int(ROUNDS).check(z.gte(1, ROUNDS), z.lte(MAX_REVIEW_ROUNDS, ROUNDS));
const wordsSchema = z
  .string("Say what to review.")
  .check(
    z.trim(),
    z.maxLength(MAX_WORDS, `Keep it under ${MAX_WORDS} characters, and give the rest as a file.`),
  );

export const reviewInputSchema = z.object({
  topic: wordsSchema.check(z.minLength(1, "Say what to review.")),
  /** Inferred from the topic when missing. */
  type: z.optional(typeSchema),
  rounds: z.optional(roundsSchema),
  deep: z.optional(z.boolean()),
  /** These and `output_dir` count from the run's folder. */
  files: z.optional(z.array(z.string()).check(z.maxLength(MAX_FILES, `Give at most ${MAX_FILES} files.`))),
  output_dir: z.optional(z.string()),
  author: z.optional(z.string()),
  reviewer: z.optional(z.string()),
  /** Nobody is there to say what type an unclear topic has, so the default is taken. */
  unattended: z.optional(z.boolean()),
  /** Puts each prompt among the lines of progress. */
  debug: z.optional(z.boolean()),
});

export const reviewContinuationSchema = z.object({
  words: z.optional(wordsSchema),
  debug: z.optional(z.boolean()),
  rounds: z.optional(roundsSchema),
});

/** What the user sends to a review that has no process. It applies to the review as it was after that move. */
export const messageSchema = z.extend(reviewContinuationSchema, {
  action: z.enum(["continue", "end", "reset", "abandon"]),
  after: z.int(),
  /** The titles of the notes that have been made of the result which this message replaces. */
  recorded: z.optional(z.array(z.string())),
});

const severitySchema = z.enum(["must-fix", "suggestion", "question"]);
export const verdictSchema = z.enum(["APPROVE", "REQUEST_CHANGES"]);
const stanceSchema = z.enum(["accept", "rebut", "defer"]);

export const pointSchema = z.object({
  /** P1, P2 and so on, through the whole review. */
  id: z.string(),
  severity: severitySchema,
  title: z.string(),
  detail: z.string(),
  /** A file and line, or empty. */
  location: z.string(),
});

/** The reviewer on an earlier point: it agrees with the author's answer, or insists. */
export const rulingSchema = z.object({
  id: z.string(),
  ruling: z.enum(["agree", "insist"]),
  reason: z.string(),
});
export const responseSchema = z.object({ id: z.string(), stance: stanceSchema, reason: z.string() });

/** Missing where the agent left it out, which an empty list is not. */
export const decisionsSchema = z.optional(z.array(runDecisionSchema));

const factsSchema = z.omit(turnFactsSchema, { text: true, conversation: true });

export const reviewRoundSchema = z.object({
  number: z.int(),
  /** What the user said before this round. */
  words: z.optional(z.string()),
  /** The reviewed files that changed since the round before. */
  changed_files: z.optional(z.array(z.string())),
  reviewer: z.extend(factsSchema, {
    summary: z.string(),
    /** The verdict that counts. */
    verdict: verdictSchema,
    /** It said APPROVE while a must-fix was open, which does not count. */
    overruled: z.boolean(),
    /** New in this round. */
    points: z.array(pointSchema),
    rulings: z.array(rulingSchema),
    decisions: decisionsSchema,
  }),
  /** Missing until the author has spoken, and when there was nothing to answer. */
  author: z.optional(
    z.extend(factsSchema, {
      answers: z.array(responseSchema),
      conclusion: z.string(),
      position: z.string(),
      decisions: decisionsSchema,
    }),
  ),
});

export const outcomeSchema = z.enum(["approved", "converged", "max-rounds", "ended", "by-hand", "abandoned"]);

const conversationSchema = z.object({ agent: z.string(), id: z.string(), material: z.string() });

/** A whole review. It is a run's `progress`, published after each move. */
export const reviewSchema = z.object({
  version: z.literal(REVIEW_FORMAT),
  input: reviewInputSchema,
  /** How often it has changed state. A move is an agent's turn, a user's answer or message, or writing the document. */
  moves: z.int(),
  /** Null until the user has said. */
  type: z.nullable(typeSchema),
  rounds: z.array(reviewRoundSchema),
  max_rounds: z.int(),
  /** The move and the number of rounds at the last `continue`. */
  sitting: z.object({ move: z.int(), rounds: z.int() }),
  next: z.enum(["reviewer", "author", "user", "artifact", "nothing"]),
  outcome: z.nullable(outcomeSchema),
  /** A remark of the user's that the reviewer has yet to hear. */
  words: z.optional(z.string()),
  /** How it had ended, and after how many rounds, before a `continue` that has yet to overturn or replace that. */
  earlier: z.optional(z.object({ outcome: outcomeSchema, rounds: z.int() })),
  /** What the reviewer was last given, a line for each thing. */
  reviewed: z.optional(z.array(z.string())),
  /** The files as the reviewer last had them. */
  file_digests: z.optional(z.array(z.object({ path: z.string(), digest: z.string() }))),
  conversations: z.object({
    reviewer: z.optional(conversationSchema),
    author: z.optional(conversationSchema),
  }),
  cited: z.array(z.object({ id: z.string(), title: z.string(), commit: z.optional(z.string()) })),
  /** The titles of the notes made of earlier results, which are not made again. */
  recorded: z.optional(z.array(z.string())),
  /** A digest of the decisions as they stood when they were recorded. */
  recorded_digest: z.optional(z.string()),
  /** What became of recorded notes that no longer hold. */
  withdrawal: z.optional(z.string()),
  /** Where the artifact was copied to, or why it could not be. */
  copy: z.optional(z.object({ path: z.optional(z.string()), note: z.optional(z.string()) })),
});

/** A point, and where it stands. */
export const trackedPointSchema = z.extend(pointSchema, {
  round: z.int(),
  state: z.enum(["unanswered", "disputed", "rebutted", "deferred", "accepted", "withdrawn", "postponed"]),
  /** The author's last answer. */
  answer: z.string(),
  /** The reviewer's word on that answer. */
  ruling: z.string(),
  /** It was accepted, its file then changed, and the reviewer found it mended. */
  fixed: z.optional(z.boolean()),
});

export const reviewResultSchema = z.object({
  id: z.string(),
  topic: z.string(),
  type: typeSchema,
  status: outcomeSchema,
  /** The reviewer approved, and no point is pending. */
  consensus: z.boolean(),
  /** The outcome in a word or two. This and the next four fields are missing from older results. */
  headline: z.optional(z.string()),
  /** The ids of accepted must-fix points that are still in the tree. */
  changes_due: z.optional(z.array(z.string())),
  decisions: decisionsSchema,
  reviewed: reviewSchema.shape.reviewed,
  /** The user's last remark, when the reviewer never heard it. */
  unheard: z.optional(z.string()),
  rounds: z.int(),
  conclusion: z.string(),
  /** Agreed, which does not mean implemented. */
  consensus_items: z.array(trackedPointSchema),
  pending_items: z.array(trackedPointSchema),
  /** The file's name among the run's artifacts. Null for an abandoned review. */
  artifact: z.nullable(z.string()),
  artifact_path: z.nullable(z.string()),
  copied_to: z.nullable(z.string()),
  /** One agent played both parts, in separate conversations. */
  single_agent: z.boolean(),
  /** What else a reader should know, such as a turn that the fallback took. */
  notices: z.array(z.string()),
  cited: reviewSchema.shape.cited,
  recorded: reviewSchema.shape.recorded,
  transcript: z.array(reviewRoundSchema),
});

export type TopicType = (typeof TOPIC_TYPES)[number];
export type ReviewInput = z.infer<typeof reviewInputSchema>;
export type Continuation = z.infer<typeof reviewContinuationSchema>;
export type Message = z.infer<typeof messageSchema>;
export type ReviewPoint = z.infer<typeof pointSchema>;
export type ReviewRound = z.infer<typeof reviewRoundSchema>;
export type ReviewOutcome = z.infer<typeof outcomeSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type TrackedPoint = z.infer<typeof trackedPointSchema>;
export type ReviewResult = z.infer<typeof reviewResultSchema>;

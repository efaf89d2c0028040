import { runDecisionSchema } from "@whytrail/engine";
import * as z from "zod/mini";

/** `WHYTRAIL_STEP` of each role's turn, in their order. */
export const DEBUG_STEPS = [
  "investigate",
  "diagnose",
  "write-test",
  "fix",
  "simplify",
  "review-fix",
] as const;

const said = z.string().check(z.trim(), z.minLength(1));

export const placeSchema = z.object({ path: said, line: z.int() });

const experimentSchema = z.object({
  command: said,
  /** How the command ends if the hypothesis is true. */
  expect: z.enum(["pass", "fail"]),
  /** What it prints if the hypothesis is true. */
  prints: z.nullish(z.string()),
});

export const guessSchema = z.object({
  claim: said,
  place: placeSchema,
  observation: said,
  prediction: said,
  experiment: z.nullish(experimentSchema),
});

/** Step `investigate`. */
export const investigationReply = z.object({
  /** Asked for only when the engine has no command that shows the bug. */
  repro: z.nullish(z.string()),
  /** The likeliest first. */
  hypotheses: z.array(guessSchema).check(z.minLength(1)),
});

/** A line of a file, or the name of a captured output; with words that stand there. */
export const evidenceSchema = z.object({
  path: z.nullish(z.string()),
  line: z.nullish(z.int()),
  output: z.nullish(z.string()),
  quote: z.string(),
});

export const optionSchema = z.object({ option: said, tradeoff: said });
const changeKindSchema = z.enum(["convergent", "divergent", "unsure"]);
export const confidenceSchema = z.enum(["high", "medium", "low"]);

/** Step `diagnose`. With `refuted`, only `root_cause` is read, as the reason. */
export const diagnosisReply = z.object({
  verdict: z.enum(["confirmed", "refuted", "infrastructure"]),
  root_cause: said,
  chain: z.array(z.object({ claim: said, evidence: evidenceSchema })),
  test_file: z.nullish(z.string()),
  plan: z.string(),
  /** The files that the fix has to change. */
  files: z.array(z.string()),
  change: changeKindSchema,
  change_reason: z.string(),
  design_fault: z.boolean(),
  /** What brought a repaired check down again, if it is not this branch's own work. */
  outside_cause: z.nullish(z.enum(["base-merge", "dependency-bump", "flaky-infrastructure"])),
  options: z.array(optionSchema),
  recommendation: z.string(),
  confidence: confidenceSchema,
  /** Only where the plan was chosen over another way. */
  decision: z.nullish(runDecisionSchema),
});

/** Step `write-test`. */
export const testReply = z.object({ test_file: said, test_name: said });

/** Step `fix`. */
export const fixReply = z.object({
  /** A commit's subject, without its type. */
  subject: said,
  fix: said,
  prevention: said,
  change: changeKindSchema,
  change_reason: z.string(),
});

/** Step `fix`, after a review. */
export const addressReply = z.extend(fixReply, { decision: z.nullish(runDecisionSchema) });

/** Step `simplify`. */
export const simplifyReply = z.object({ summary: said });

export const findingSchema = z.object({ severity: z.enum(["must-fix", "suggestion"]), text: said });

/** Step `review-fix`. */
export const reviewReply = z.object({ findings: z.array(findingSchema) });

export type Guess = z.infer<typeof guessSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type DiagnosisReply = z.infer<typeof diagnosisReply>;
export type FixReply = z.infer<typeof fixReply>;

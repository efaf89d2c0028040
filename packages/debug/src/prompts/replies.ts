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

const nonEmptyText = z.string().check(z.trim(), z.minLength(1));

export const placeSchema = z.object({ path: nonEmptyText, line: z.int() });

const experimentSchema = z.object({
  command: nonEmptyText,
  /** How the command ends if the hypothesis is true. */
  expect: z.enum(["pass", "fail"]),
  /** What it prints if the hypothesis is true. */
  prints: z.nullish(z.string()),
});

export const proposedHypothesisSchema = z.object({
  claim: nonEmptyText,
  place: placeSchema,
  observation: nonEmptyText,
  prediction: nonEmptyText,
  experiment: z.nullish(experimentSchema),
});

/** Step `investigate`. */
export const investigationReply = z.object({
  /** Asked for only when the engine has no command that shows the bug. */
  repro: z.nullish(z.string()),
  /** The likeliest first. */
  hypotheses: z.array(proposedHypothesisSchema).check(z.minLength(1)),
});

/** A line of a file, or the name of a captured output; with words that stand there. */
export const chainEvidenceSchema = z.object({
  path: z.nullish(z.string()),
  line: z.nullish(z.int()),
  output: z.nullish(z.string()),
  quote: z.string(),
});

export const optionSchema = z.object({ option: nonEmptyText, tradeoff: nonEmptyText });
const changeKindSchema = z.enum(["convergent", "divergent", "unsure"]);
export const confidenceSchema = z.enum(["high", "medium", "low"]);

/** Step `diagnose`. With `refuted`, only `root_cause` is read, as the reason. */
export const diagnosisReply = z.object({
  verdict: z.enum(["confirmed", "refuted", "infrastructure"]),
  root_cause: nonEmptyText,
  chain: z.array(z.object({ claim: nonEmptyText, evidence: chainEvidenceSchema })),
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
export const testReply = z.object({ test_file: nonEmptyText, test_name: nonEmptyText });

/** Step `fix`. */
export const fixReply = z.object({
  /** A commit's subject, without its type. */
  subject: nonEmptyText,
  fix: nonEmptyText,
  prevention: nonEmptyText,
  change: changeKindSchema,
  change_reason: z.string(),
});

/** Step `fix`, after a review. */
export const addressReply = z.extend(fixReply, { decision: z.nullish(runDecisionSchema) });

/** Step `simplify`. */
export const simplifyReply = z.object({ summary: nonEmptyText });

export const reviewFindingSchema = z.object({
  severity: z.enum(["must-fix", "suggestion"]),
  text: nonEmptyText,
});

/** Step `review-fix`. */
export const reviewReply = z.object({ findings: z.array(reviewFindingSchema) });

export type ProposedHypothesis = z.infer<typeof proposedHypothesisSchema>;
export type ChainEvidence = z.infer<typeof chainEvidenceSchema>;
export type DiagnosisReply = z.infer<typeof diagnosisReply>;
export type FixReply = z.infer<typeof fixReply>;

import * as z from "zod/mini";
import { WORKFLOW_FORMAT } from "../../schema.ts";

export const CASES_FILE = "test-cases.json";
export const RESULTS_FILE = "test-results.json";
export const SCOPES = ["core", "noncore"] as const;

const scope = z.enum(SCOPES);
const words = z.string().check(z.trim(), z.minLength(1));
const ids = z.array(z.string());

export const testCaseSchema = z.object({
  id: words.check(z.maxLength(100)),
  title: words,
  command: words,
  scope,
  depends_on: z.array(words),
});

/** `blocked`: a dependency did not pass. `not-run`: the loop ended first. */
const caseStatusSchema = z.enum(["passed", "failed", "skipped", "blocked", "not-run"]);

export const caseResultSchema = z.object({
  id: z.string(),
  title: z.string(),
  scope,
  status: caseStatusSchema,
  /** The digest of the code that it last ran on. */
  code: z.optional(z.string()),
  /** Why it did not pass, and the end of what it printed. */
  reason: z.optional(z.string()),
  output: z.optional(z.string()),
});

export const testRoundSchema = z.object({
  scope,
  /** A closing pass has the number of the round that it follows, and is no round itself. */
  round: z.int(),
  closing: z.boolean(),
  code: z.string(),
  /** The cases that then kept the gate from passing. */
  failures: z.int(),
  passed: ids,
  failed: ids,
  skipped: ids,
  blocked: ids,
  /** What the fixer changed after it, or why its changes were not kept. */
  fix: z.optional(z.object({ changed: ids, problem: z.optional(z.string()) })),
});

/** `test-results.json`. */
export const testResultsSchema = z.object({
  version: z.literal(WORKFLOW_FORMAT),
  outcome: z.enum(["running", "passed", "failed", "stagnated", "max-rounds", "all-skipped", "unsettled"]),
  /** The digest of the code at the end. */
  code: z.string(),
  cases: z.array(caseResultSchema),
  rounds: z.array(testRoundSchema),
});

export type CaseScope = (typeof SCOPES)[number];
export type TestCase = z.infer<typeof testCaseSchema>;
export type CaseResult = z.infer<typeof caseResultSchema>;
export type TestRound = z.infer<typeof testRoundSchema>;
export type CaseResults = z.infer<typeof testResultsSchema>;
export type LoopEnding = Pick<CaseResults, "outcome" | "code">;

import * as z from "zod/mini";

// The library exports this file, so it imports zod alone.

/** What a person has to decide, or to do. */
export const residualSchema = z.object({
  type: z.literal("needs-human"),
  sources: z.array(z.object({ id: z.string(), kind: z.enum(["check", "thread"]) })),
  decision_context: z.object({
    quoted_feedback: z.string(),
    investigation: z.string(),
    decision_reason: z.string(),
    options: z.array(z.object({ option: z.string(), tradeoff: z.string() })),
    recommendation: z.nullable(z.string()),
  }),
  thread_urls: z.array(z.string()),
});

const common = {
  summary: z.string(),
  /** Null unless a causal chain passed the gate. */
  root_cause: z.nullable(z.string()),
  changed_files: z.array(z.string()),
  /** Null outside git, and before the first commit. */
  head_sha: z.nullable(z.string()),
  residuals: z.array(residualSchema),
};

/** What `whytrail debug --mode pipeline` prints. */
export const pipelineResultSchema = z.object({
  status: z.enum(["fixed-and-pushed", "fixed-not-pushed", "flaky-infra", "diagnosed-no-fix", "needs-human"]),
  ...common,
});

/** What `whytrail debug --mode return-to-caller` prints. */
export const returnToCallerResultSchema = z.object({
  status: z.enum(["fixed", "diagnosed-no-fix", "needs-human", "blocked"]),
  ...common,
  branch: z.nullable(z.string()),
  pre_fix_scope: z.object({
    head: z.nullable(z.string()),
    dirty_files: z.array(z.string()),
    commits_beyond_base: z.int(),
    started_on_default_branch: z.boolean(),
  }),
  behavior_change: z.boolean(),
  verification_evidence: z.object({
    regression_test: z.nullable(z.string()),
    red_before_fix: z.boolean(),
    verification_run: z.nullable(z.string()),
  }),
  issue_of_record: z.nullable(z.object({ id: z.string(), url: z.string() })),
  blockers: z.array(z.string()),
});

export type Residual = z.infer<typeof residualSchema>;
export type PipelineResult = z.infer<typeof pipelineResultSchema>;
export type ReturnToCallerResult = z.infer<typeof returnToCallerResultSchema>;

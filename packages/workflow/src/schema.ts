import { runDecisionSchema } from "@whytrail/engine";
import * as z from "zod/mini";

export const WORKFLOW_FORMAT = 1;
export const WORKFLOW_PHASES = ["spec", "plan", "dev", "test", "pr"] as const;

export const phaseSchema = z.enum(WORKFLOW_PHASES);
const version = z.literal(WORKFLOW_FORMAT);
const maybeText = z.optional(z.string());

const ID = /^\d{4}-\d\d-\d\d-[\p{L}\p{M}\p{N}-]{1,80}$/u;
const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const NOT_A_BRANCH = /^$|^[-+/]|^@$|^HEAD$|[\s\p{Cc}~^:?*[\\]|\.\.|@\{/u;

// A clone's workflow is someone else's input, and these reach paths and git's arguments.
export const isWorkflowId = (text: string): boolean => ID.test(text);
export const isBranchName = (text: string): boolean => !NOT_A_BRANCH.test(text);

/** `workflow.json`. */
export const workflowSchema = z.object({
  version,
  /** `<date>-<slug>`, which is the folder's name. */
  id: z.string().check(z.regex(ID)),
  goal: z.string(),
  manual: z.boolean(),
  created_at: z.string(),
  /** The commit that the work starts from. */
  base: z.optional(z.string().check(z.regex(COMMIT))),
  branch: z.optional(z.string().check(z.refine(isBranchName, "is not a branch's name"))),
  phase: phaseSchema,
  status: z.enum(["active", "aborted", "done"]),
  /** Digests of the changes from before dev that are not its work. */
  before_dev: z.optional(z.array(z.string())),
});

export const gateFindingSchema = z.object({
  severity: z.enum(["must-fix", "suggestion"]),
  /** What is wrong, and what to do about it. */
  text: z.string(),
  file: maybeText,
  line: z.optional(z.int()),
  /** The roles or checks that found it. */
  by: z.array(z.string()),
});

/** One round of a loop, with its must-fix findings or failing cases. */
export const gateRoundSchema = z.object({
  round: z.int(),
  scope: maybeText,
  failures: z.int(),
  executed: z.optional(z.int()),
});

export const gateResultSchema = z.object({
  status: z.enum(["passed", "failed", "waived"]),
  reason: z.string(),
  findings: z.array(gateFindingSchema),
  rounds: z.array(gateRoundSchema),
  /** Digests of the content that was judged, by file or by `code`. */
  judged: z.record(z.string(), z.string()),
  at: z.string(),
  /** Who approved or waived, or the agents that reviewed. Empty when code alone decided. */
  by: z.array(z.string()),
  /** Set when a person's approval stood in for the models, under `--manual`. */
  approved: z.optional(z.boolean()),
  /** What models found before this result, a line each. */
  sent_back: z.optional(z.array(z.string())),
});

/** `gates/<phase>.json`. */
export const phaseRecordSchema = z.object({
  version,
  gates: z.record(z.string(), gateResultSchema),
  /** A person's yes to this content. */
  approval: z.optional(z.pick(gateResultSchema, { judged: true, at: true, by: true })),
  /** What a model drew from the plan with these digests. */
  decided: z.optional(
    z.object({ judged: gateResultSchema.shape.judged, decisions: z.array(runDecisionSchema) }),
  ),
  /** The id of each note that was made for this phase, by a digest of its text. */
  noted: z.optional(z.record(z.string(), z.string())),
});

/** A workflow run's `progress`. It is kept with the run, never in the workflow's folder. */
export const progressSchema = z.object({
  workflow: z.string(),
  phase: phaseSchema,
  gate: maybeText,
  /** What goes on outside a gate, such as writing the plan. */
  doing: maybeText,
  reason: maybeText,
  findings: z.optional(z.array(gateFindingSchema)),
  rounds: z.optional(z.array(gateRoundSchema)),
});

export type WorkflowProgress = z.infer<typeof progressSchema>;
export type WorkflowPhase = z.infer<typeof phaseSchema>;
export type Workflow = z.infer<typeof workflowSchema>;
export type GateFinding = z.infer<typeof gateFindingSchema>;
export type GateRound = z.infer<typeof gateRoundSchema>;
export type GateResult = z.infer<typeof gateResultSchema>;
export type PhaseRecord = z.infer<typeof phaseRecordSchema>;
export type GateState = "pending" | "running" | "stale" | GateResult["status"];

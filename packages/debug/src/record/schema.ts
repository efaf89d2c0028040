import { runDecisionSchema } from "@whytrail/engine";
import { commandResultSchema } from "@whytrail/workspace";
import * as z from "zod/mini";
import { DEBUG_MODES } from "../input.ts";
import {
  chainEvidenceSchema,
  confidenceSchema,
  optionSchema,
  placeSchema,
  reviewFindingSchema,
} from "../prompts/replies.ts";

export const DEBUG_FORMAT = 1;
export const DEBUG_PHASES = ["triage", "investigate", "root-cause", "fix", "hand-off"] as const;
/** Refuted hypotheses and failed fixes, together, that end a run. */
export const MAX_FAILED_HYPOTHESES = 3;

const text = z.string();
const texts = z.array(text);
const maybe = z.optional;

const phaseSchema = z.object({
  phase: z.enum(DEBUG_PHASES),
  state: z.enum(["pending", "running", "done", "failed", "skipped"]),
  /** A sentence, once the phase is over. */
  outcome: text,
});

const reproductionSchema = z.object({
  verdict: z.enum(["reproduced", "flaky", "not-reproduced", "not-run"]),
  command: maybe(text),
  /** The one test of the command that the report names. */
  test: maybe(text),
  runs: z.array(commandResultSchema),
  /** With uncommitted changes: the same command on the last commit alone. */
  at_head: maybe(
    z.object({ verdict: z.enum(["fails-too", "uncommitted-work", "unclear"]), result: commandResultSchema }),
  ),
});

const historySchema = z.object({
  commits: z.array(z.object({ sha: text, date: text, subject: text })),
  pull_requests: z.array(z.object({ title: text, url: text })),
  /** Entries of the project's history that the prompts carried. */
  entries: z.array(z.object({ id: text, title: text })),
});

const hypothesisSchema = z.object({
  /** H1, H2… */
  id: text,
  claim: text,
  place: placeSchema,
  observation: text,
  prediction: text,
  /** `unproven` failed the evidence gate. */
  state: z.enum(["open", "confirmed", "refuted", "unproven", "fix-failed"]),
  reason: maybe(text),
  /** Without a result, it was not approved. Without `held`, it settled nothing. */
  experiment: maybe(
    z.object({ command: text, result: maybe(commandResultSchema), held: maybe(z.boolean()) }),
  ),
});

const diagnosisSchema = z.object({
  hypothesis: text,
  root_cause: text,
  /** From trigger to symptom. A link with a `problem` failed the gate. */
  chain: z.array(z.object({ claim: text, evidence: chainEvidenceSchema, problem: maybe(text) })),
  gate: z.enum(["passed", "failed"]),
  test_file: maybe(text),
  plan: text,
  files: texts,
  design_fault: z.boolean(),
  confidence: confidenceSchema,
  options: z.array(optionSchema),
  recommendation: text,
  /** Where there was more than one way to fix it. */
  decision: maybe(runDecisionSchema),
});

const attemptSchema = z.object({
  number: z.number(),
  hypothesis: text,
  /** All but `verified` and `running` were undone. */
  state: z.enum(["running", "verified", "failed", "divergent", "blocked"]),
  reason: maybe(text),
  test_file: maybe(text),
  test_name: maybe(text),
  /** The regression test before the fix, and after it. */
  red: maybe(commandResultSchema),
  green: maybe(commandResultSchema),
  /** Set when `green` did not pass as a whole: other tests that it runs, which failed before the run began. */
  old_failures: maybe(texts),
  repro: maybe(commandResultSchema),
  suite: maybe(commandResultSchema),
  /** `failed-before`: the suite still fails, and as far as its output says, only where it did before. */
  suite_verdict: maybe(z.enum(["passed", "failed-before", "failed", "none"])),
  /** With `failed-before`: the suite may stop early or names no tests, and a person took the fix all the same. */
  is_uncompared: maybe(z.boolean()),
  files: texts,
  diff: text,
});

const handoffSchema = z.object({
  problem: text,
  root_cause: text,
  tests: text,
  fix: text,
  prevention: text,
  confidence: confidenceSchema,
});

const deliverySchema = z.object({
  /** Whether the fix is in the files: the user's, or those of `worktree`. */
  applied: z.boolean(),
  files: texts,
  branch: maybe(text),
  worktree: maybe(text),
  commit: maybe(text),
  not_committed: maybe(text),
  /** Why the commit that was made is not the fix that was verified. */
  commit_fails: maybe(text),
  /** What stopped the commit or the push, or would have: a secret that they would add, or git and its hooks. */
  stopped_by: maybe(z.enum(["secret", "git"])),
  push: maybe(
    z.object({ state: z.enum(["pushed", "not-asked", "declined", "failed"]), reason: maybe(text) }),
  ),
  pull_request: maybe(text),
  no_pull_request: maybe(text),
});

/** Why a person has to decide. */
const escalationSchema = z.object({
  reason: text,
  /** The trajectory's checks that conflict. */
  checks: texts,
  options: z.array(optionSchema),
  recommendation: text,
});

/** A debug run's progress, and at its end its result. */
export const debugRecordSchema = z.object({
  version: z.literal(DEBUG_FORMAT),
  /** Rises each time the record is shown, so that a replay can tell when it has caught up. */
  revision: maybe(z.number()),
  /** Only in the progress, while whytrail runs a command. */
  running: maybe(z.object({ command: text, since: text })),
  mode: z.enum(DEBUG_MODES),
  /** `unsolved` has no root cause that held, or no fix that worked. `stopped` is a verified fix that the user turned down. */
  status: z.enum([
    ...["running", "fixed", "diagnosed", "rethink", "unsolved", "stopped"],
    ...["flaky-infra", "needs-human", "blocked"],
  ] as const),
  summary: text,
  problem: text,
  input_kind: maybe(z.enum(["issue", "trace", "test", "description"])),
  issue: maybe(z.object({ id: text, url: text, title: text })),
  phases: z.array(phaseSchema),
  /** As the run found the checkout. Missing outside git. */
  scope: maybe(
    z.object({
      head: maybe(text),
      branch: maybe(text),
      dirty_files: texts,
      commits_beyond_base: z.number(),
      started_on_default_branch: z.boolean(),
    }),
  ),
  reproduction: maybe(reproductionSchema),
  /** The suite before any change. */
  baseline: maybe(commandResultSchema),
  environment: z.array(z.object({ name: text, value: text, ok: z.boolean() })),
  history: maybe(historySchema),
  hypotheses: z.array(hypothesisSchema),
  /** The latest. */
  diagnosis: maybe(diagnosisSchema),
  /** Why the change is more than restoring what was intended. Empty when it is convergent. */
  divergence: texts,
  attempts: z.array(attemptSchema),
  /** With `unsolved`. */
  account: maybe(z.object({ ruled_out: texts, suggests: text })),
  simplification: maybe(z.object({ state: z.enum(["kept", "dropped", "unchanged"]), reason: text })),
  /** With `problem`, the fix as it stands was not reviewed, and any findings are about an earlier one. */
  review: maybe(z.object({ findings: z.array(reviewFindingSchema), problem: maybe(text) })),
  handoff: maybe(handoffSchema),
  delivery: deliverySchema,
  escalation: maybe(escalationSchema),
  blockers: texts,
  /** The run that "rethink" started. */
  debate: maybe(text),
  /** Which agent took each turn. `note` says why another agent stood in, or that its edits were thrown away. */
  turns: z.array(z.object({ step: text, agent: text, note: maybe(text) })),
});

export type DebugRecord = z.infer<typeof debugRecordSchema>;
export type DebugStatus = DebugRecord["status"];
export type DebugPhase = z.infer<typeof phaseSchema>;
export type Reproduction = z.infer<typeof reproductionSchema>;
export type Hypothesis = z.infer<typeof hypothesisSchema>;
export type Diagnosis = z.infer<typeof diagnosisSchema>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Handoff = z.infer<typeof handoffSchema>;
export type Delivery = z.infer<typeof deliverySchema>;

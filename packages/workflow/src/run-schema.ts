import * as z from "zod/mini";
import { phaseSchema } from "./schema.ts";

export const MAX_CONCURRENCY = 16;
const RANGE = `Concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`;

export const workflowInputSchema = z.object({
  workflow: z.string(),
  action: z.enum(["gate", "run"]),
  trust: z._default(z.boolean(), false),
  concurrency: z._default(z.int(RANGE).check(z.minimum(1, RANGE), z.maximum(MAX_CONCURRENCY, RANGE)), 5),
  agent: z.optional(z.string()),
  /** For `gate`: a phase before the current one, and whether agents may mend what is found. */
  phase: z.optional(phaseSchema),
  fix: z._default(z.boolean(), false),
});

export const workflowResultSchema = z.object({
  workflow: z.string(),
  phase: phaseSchema,
  /** `passed` is a chain whose gates have all passed or been waived. */
  outcome: z.enum(["passed", "blocked", "needs-approval", "done"]),
  reason: z.string(),
});

export type WorkflowInput = z.infer<typeof workflowInputSchema>;
export type WorkflowResult = z.infer<typeof workflowResultSchema>;
export type WorkflowEnding = Omit<WorkflowResult, "workflow">;

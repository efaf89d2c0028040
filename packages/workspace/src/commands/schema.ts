import * as z from "zod/mini";

export const testCountsSchema = z.object({
  passed: z.number(),
  failed: z.number(),
  skipped: z.number(),
  /** As the runner names them. It may be shorter than `failed`. */
  failing: z.array(z.string()),
  /** Set if the failures come from more than one runner, call of a runner or Go package. Each may stop by itself. */
  is_spread: z.optional(z.boolean()),
});

export const commandResultSchema = z.object({
  command: z.string(),
  ending: z.enum(["exited", "timeout", "flooded", "not-found"]),
  exit_code: z.nullable(z.number()),
  /** It exited with 0 and reported no failed test. Whether any test ran is for `tests` to say. */
  passed: z.boolean(),
  /** Redacted: the start and the end of stdout and stderr together. */
  output: z.string(),
  duration_ms: z.number(),
  /** Why the exit code is missing, or is not the whole story. */
  problem: z.optional(z.string()),
  /** Present when a known runner reported. All zero when it found no test. */
  tests: z.optional(testCountsSchema),
});

export type TestCounts = z.infer<typeof testCountsSchema>;
export type CommandResult = z.infer<typeof commandResultSchema>;

export interface ProjectCommands {
  setup?: string | undefined;
  test?: string | undefined;
  lint?: string | undefined;
  typecheck?: string | undefined;
}

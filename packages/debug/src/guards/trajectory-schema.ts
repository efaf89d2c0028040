import * as z from "zod/mini";

const count = z.int().check(z.gte(0));

/** What earlier runs on a branch saw. `recur` counts how often a check failed again after passing. */
export const trajectorySchema = z.object({
  recurring_checks: z.array(z.object({ key: z.string().check(z.trim(), z.minLength(1)), recur: count })),
  heads_since_progress: z._default(count, 0),
});

export type Trajectory = z.infer<typeof trajectorySchema>;

import { fail, ok, type Result } from "@whytrail/system";
import * as z from "zod/mini";

const count = z.int().check(z.gte(0));

/** What earlier runs on a branch saw. `recur` counts how often a check failed again after passing. */
export const trajectorySchema = z.object({
  recurring_checks: z.array(z.object({ key: z.string().check(z.trim(), z.minLength(1)), recur: count })),
  heads_since_progress: z._default(count, 0),
});

export type Trajectory = z.infer<typeof trajectorySchema>;

export const OUTSIDE_CAUSES = ["base-merge", "dependency-bump", "flaky-infra"] as const;
export type OutsideCause = (typeof OUTSIDE_CAUSES)[number];

/** New failures are progress. A repaired check that fails again needs a person, unless the cause is outside. */
export function judgeTrajectory(
  trajectory: Trajectory | undefined,
  { outsideCause }: { outsideCause?: OutsideCause | null | undefined } = {},
): Result<undefined, { checks: string[] }> {
  const again = trajectory?.recurring_checks.filter(({ recur }) => recur > 0) ?? [];
  if (again.length === 0 || OUTSIDE_CAUSES.some((cause) => cause === outsideCause)) return ok();
  const checks = [...new Set(again.map(({ key }) => key))];
  const heads = trajectory?.heads_since_progress;
  const stalled = heads ? ` Commits since the last progress: ${heads}.` : "";
  const reason = `${checks.join(", ")} failed again after being repaired, so the fixes may be undoing each other.${stalled}`;
  return { ...fail(reason), checks };
}

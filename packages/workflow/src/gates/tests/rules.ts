import type { CommandResult } from "@whytrail/workspace";
import type { CaseResult } from "./schema.ts";

export const MAX_TEST_ROUNDS = 10;
export const STAGNANT_ROUNDS = 3;

/** None of the last three rounds had fewer failures than the best before them. */
function isStagnant(failures: readonly number[]): boolean {
  const before = failures.slice(0, -STAGNANT_ROUNDS);
  return before.length > 0 && Math.min(...failures.slice(-STAGNANT_ROUNDS)) >= Math.min(...before);
}

/** `failures` has a count for each round of one scope so far. */
export function afterRound(
  failures: readonly number[],
  mayFix: boolean,
): "passed" | "failed" | "stagnated" | "max-rounds" | "fix" {
  if (failures.at(-1) === 0) return "passed";
  if (!mayFix) return "failed";
  if (isStagnant(failures)) return "stagnated";
  return failures.length >= MAX_TEST_ROUNDS ? "max-rounds" : "fix";
}

/** Where no known runner reports, the exit code alone decides. */
export function statusOf({
  passed,
  tests,
  problem,
  exit_code,
}: CommandResult): Pick<CaseResult, "status" | "reason"> {
  if (!passed) return { status: "failed", reason: problem ?? `The command exited with ${exit_code}.` };
  if (!tests || tests.passed > 0) return { status: "passed" };
  return {
    status: "skipped",
    reason: tests.skipped > 0 ? "Every test of the command was skipped." : "The command ran no test.",
  };
}

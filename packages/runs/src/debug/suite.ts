import type { CommandResult } from "../project/schema.ts";
import { judgeGreen } from "./guards/index.ts";

export type SuiteVerdict =
  | { verdict: "passed" }
  /** Without `isCertain`, the runner's output does not say whether the same tests fail. */
  | { verdict: "failed-before"; isCertain: boolean }
  | { verdict: "failed"; reason: string };

export function judgeSuite(before: CommandResult | undefined, after: CommandResult): SuiteVerdict {
  const green = judgeGreen(before, after);
  if (green.ok) return { verdict: "passed" };
  const failed = (reason: string): SuiteVerdict => ({ verdict: "failed", reason });
  const known = new Set(before?.tests?.failing);
  const fresh = after.tests?.failing.filter((name) => !known.has(name)) ?? [];
  if (!after.passed && fresh.length > 0) return failed(`Failing now: ${fresh.slice(0, 10).join("; ")}.`);
  if (!before || before.passed || after.passed || after.ending !== before.ending) return failed(green.reason);
  if (!before.tests) return { verdict: "failed-before", isCertain: false };
  if (!after.tests) return failed("The runner no longer reports its tests.");
  if (after.tests.failed > before.tests.failed || after.tests.passed < before.tests.passed)
    return failed("More tests fail, or fewer pass, than before the fix.");
  const { failed: count, failing } = after.tests;
  return { verdict: "failed-before", isCertain: count > 0 && failing.length >= count };
}

/** The failures in `green`, if all are known by name to be older than the regression test, and that test now passes. */
export function oldFailures(
  before: CommandResult | undefined,
  red: CommandResult | undefined,
  green: CommandResult,
): string[] | undefined {
  const suite = judgeSuite(before, green);
  if (suite.verdict !== "failed-before" || !suite.isCertain || !red?.tests || !green.tests) return undefined;
  const { passed, failed, failing } = green.tests;
  const ranAll = passed + failed >= red.tests.passed + red.tests.failed;
  const isMended = red.tests.failing.some((name) => !before?.tests?.failing.includes(name));
  return ranAll && isMended ? failing : undefined;
}

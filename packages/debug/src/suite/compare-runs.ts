import type { CommandResult } from "@whytrail/workspace";
import { judgeGreen } from "../judge-results/red-green.ts";

export type SuiteVerdict =
  | { verdict: "passed" }
  /** Without `isCertain`, the runner's output does not say whether the same tests fail. */
  | { verdict: "failed-before"; isCertain: boolean }
  | { verdict: "failed"; reason: string };

export const failingTests = (result: CommandResult | undefined): string[] => result?.tests?.failing ?? [];

export const testList = (tests: readonly string[]): string => tests.slice(0, 10).join("; ");

/** A command that timed out, flooded or was killed says nothing of the tests that it did not reach. */
export const wasCutOff = ({ ending, exit_code }: CommandResult): boolean =>
  ending === "timeout" || ending === "flooded" || exit_code === null;

export function judgeSuite(before: CommandResult | undefined, after: CommandResult): SuiteVerdict {
  const green = judgeGreen(before, after);
  if (green.ok) return { verdict: "passed" };
  const failed = (reason: string): SuiteVerdict => ({ verdict: "failed", reason });
  if (wasCutOff(after)) return failed(green.reason);
  const fresh = failingTests(after).filter((name) => !failingTests(before).includes(name));
  if (!after.passed && fresh.length > 0) return failed(`Failing now: ${testList(fresh)}.`);
  if (!before || before.passed || after.passed || after.ending !== before.ending) return failed(green.reason);
  if (!before.tests) return { verdict: "failed-before", isCertain: false };
  if (!after.tests) return failed("The runner no longer reports its tests.");
  if (after.tests.failed > before.tests.failed || after.tests.passed < before.tests.passed)
    return failed("More tests fail, or fewer pass, than before the fix.");
  const { failed: count, failing } = after.tests;
  return { verdict: "failed-before", isCertain: count > 0 && failing.length >= count };
}

/**
 * The failures in `green`, if all are known by name to be those of `red`, an earlier run of the same command, and the
 * fix has mended a test: all that are `wanted`, if any are.
 */
export function oldFailures(
  red: CommandResult | undefined,
  green: CommandResult,
  wanted: readonly string[],
): string[] | undefined {
  const suite = judgeSuite(red, green);
  if (suite.verdict !== "failed-before" || !suite.isCertain || !red?.tests || !green.tests) return undefined;
  const { passed, failed, failing } = green.tests;
  const ranAll = passed + failed >= red.tests.passed + red.tests.failed;
  const isMended = failed < red.tests.failed && !wanted.some((name) => failing.includes(name));
  return ranAll && isMended ? failing : undefined;
}

import { fail, ok, type Result } from "@whytrail/system";
import type { CommandResult } from "@whytrail/workspace";
import { runOnTree } from "../commands.ts";
import { type DebugContext, isUnattended, showProgress } from "../context.ts";
import { showsBug } from "../investigate/reproduce.ts";
import { judgeGreen, judgeRed } from "../judge-results/red-green.ts";
import type { FixReply } from "../prompts/replies.ts";
import type { Attempt } from "../record/schema.ts";
import { whyStillFailing } from "../report/reported-tests.ts";
import { failingTests, judgeSuite, oldFailures, testList } from "../suite/compare-runs.ts";
import { isSameTest, showsFailure } from "../suite/test-names.ts";
import { uncomparedQuestion } from "../text/questions.ts";
import { commandTranscript, exitText } from "../text/sentences.ts";
import { hidesNoFailure } from "./whole-suite.ts";

/** One pass says little about a failure that came and went. */
const FLAKY_RUNS = 5;

export interface RegressionTest {
  tree: string;
  /** Runs the regression test. */
  command: string;
  /** The tests of that command which show the bug, as the runner names them. */
  wanted?: string[] | undefined;
  /** The tree with the test and without the fix. Unset once the test need not be seen to fail a second time. */
  unfixed?: string | undefined;
}

/** A fix whose tests whytrail has seen pass. It is in the git tree `tree`, and not yet in the user's files. */
export interface VerifiedFix extends RegressionTest {
  attempt: Attempt;
  reply: FixReply;
}

/** Runs the regression test without the fix. */
export async function checkTestFails(
  debugging: DebugContext,
  name: string,
  attempt: Attempt,
  { tree, command }: RegressionTest,
): Promise<Result<RegressionTest>> {
  const { record, workspace, outputs, commands, reported } = debugging;
  const start = workspace.start.tree;
  attempt.red = await runOnTree(debugging, `${name}/red`, tree, command);
  // The suite may find its runner where the command for one file does not, as in a package of a monorepo.
  if (attempt.red.ending === "not-found" && commands.test && command !== commands.test)
    return checkTestFails(debugging, `${name}/suite`, attempt, { tree, command: commands.test });
  showProgress(debugging);
  // Find what failed before the test was written, so that an old failure is not taken for the new test failing.
  let baseline: CommandResult | undefined;
  if (tree !== start && !attempt.red.passed && !record.baseline?.passed)
    baseline =
      command === commands.test
        ? record.baseline
        : await runOnTree(debugging, `${name}/before`, start, command);
  const verdict = judgeRed(attempt.red, { baseline, symptom: [outputs.report, outputs.repro].join("\n") });
  if (!verdict.ok) return fail(`The regression test was not seen to fail. ${verdict.reason}`);
  const failing = failingTests(attempt.red).filter((test) => !failingTests(baseline).includes(test));
  const named = failing.filter((test) => isSameTest(test, attempt.test_name ?? ""));
  // The runner's word for which test failed outranks the model's.
  if (named.length === 0)
    attempt.test_name = failing.find((test) => reported.includes(test)) ?? failing[0] ?? attempt.test_name;
  // Where no test was written, the command's other failures may have nothing to do with the bug.
  const wanted =
    tree === start ? failing.filter((test) => isSameTest(test, attempt.test_name ?? "")) : failing;
  return ok({ tree, command, wanted, unfixed: tree });
}

/** Runs the regression test, the reproduction and the suite with the fix. Fails if one does not hold. */
export async function verifyFix(
  debugging: DebugContext,
  name: string,
  attempt: Attempt,
  { tree, command, wanted = [], unfixed }: RegressionTest,
): Promise<Result> {
  const { record, commands, repro, reported, run } = debugging;
  const times = record.reproduction?.verdict === "flaky" ? FLAKY_RUNS : 1;
  const results = new Map<string, CommandResult>();
  async function check(
    step: string,
    line: string,
    most: number,
    before?: CommandResult,
  ): Promise<CommandResult> {
    const holds = (result: CommandResult) =>
      result.passed || oldFailures(before, result, [...wanted, ...reported]);
    const known = results.get(line);
    if (known) return known;
    for (let tryNumber = 1; ; tryNumber++) {
      const result = await runOnTree(debugging, `${name}/${step}/${tryNumber}`, tree, line);
      results.set(line, result);
      if (!holds(result) || tryNumber === most) return result;
    }
  }

  attempt.green = await check("green", command, times, attempt.red);
  showProgress(debugging);
  const green = judgeGreen(attempt.red, attempt.green);
  attempt.old_failures = green.ok ? undefined : oldFailures(attempt.red, attempt.green, wanted);
  if (!green.ok && !attempt.old_failures)
    return fail(`The regression test does not pass with the fix. ${green.reason}`);
  // A test may fail only the first time, as with a cold cache. A flaky bug is exempt, since it may not show again.
  if (unfixed && times === 1) {
    const again = await runOnTree(debugging, `${name}/red-again`, unfixed, command);
    if (again.passed || oldFailures(attempt.red, again, wanted))
      return fail("The regression test now passes without the fix too, so the fix is not what made it pass.");
  }
  if (repro && showsBug(record.reproduction)) {
    const failure = record.reproduction?.runs.findLast((result) =>
      showsFailure(result, record.reproduction?.test),
    );
    attempt.repro = await check("repro", repro, times, failure);
    showProgress(debugging);
    if (!attempt.repro.passed && !oldFailures(failure, attempt.repro, reported))
      return fail(`The reproduction still fails with the fix (${exitText(attempt.repro)}).`);
  }
  attempt.suite = await check("suite", commands.test ?? command, 1);
  const suite = judgeSuite(record.baseline, attempt.suite);
  attempt.suite_verdict = suite.verdict;
  showProgress(debugging);
  if (suite.verdict === "failed") return fail(`The suite does not pass with the fix. ${suite.reason}`);
  const left = [...results.values()].flatMap(failingTests).filter((test) => reported.includes(test));
  if (left.length > 0)
    return fail(`The test in the report still fails with the fix: ${testList([...new Set(left)])}.`);
  for (const [at, file] of debugging.reportedFiles.entries()) {
    const fault = whyStillFailing(file, await check(`reported-${at + 1}`, file.before.command, 1));
    if (fault) return fail(fault);
  }
  const isFailing = suite.verdict === "failed-before";
  const isPartial =
    isFailing &&
    suite.isCertain &&
    !(await hidesNoFailure(debugging, `${name}/whole`, attempt, tree, attempt.suite));
  attempt.is_uncompared = isPartial || (isFailing && !suite.isCertain) || undefined;
  if (!attempt.is_uncompared) return ok();
  const question = uncomparedQuestion(
    `uncompared-${name.replace(/\W/g, "-")}`,
    commandTranscript(record.baseline ?? attempt.suite),
    commandTranscript(attempt.suite),
  );
  if (isUnattended(debugging) || run.ask(question).choice !== "accept")
    return fail(
      `The suite fails with and without the fix, and ${isPartial ? "could not be shown to run to its end, so any tests after the old failure were not compared" : "its output does not say whether the same tests do"}.`,
    );
  return ok();
}

import { fail, ok, type Result } from "@whytrail/system";
import type { CommandResult } from "@whytrail/workspace";
import { type Case, isUnattended, show } from "./case.ts";
import { runOn } from "./commands.ts";
import { judgeGreen, judgeRed } from "./guards/red-green.ts";
import { uncomparedQuestion } from "./questions.ts";
import { whyStillFailing } from "./reported.ts";
import { showsBug } from "./reproduce.ts";
import type { Attempt } from "./schema.ts";
import { failingIn, judgeSuite, listed, oldFailures } from "./suite.ts";
import { isSameTest, showsFailure } from "./test-names.ts";
import { ranToItsEnd } from "./whole-suite.ts";
import { endingOf, transcript } from "./wording.ts";

/** One pass says little about a failure that came and went. */
const FLAKY_RUNS = 5;

export interface Trial {
  tree: string;
  /** Runs the regression test. */
  command: string;
  /** The tests of that command which show the bug, as the runner names them. */
  wanted?: string[] | undefined;
  /** The tree with the test and without the fix, while it has yet to fail a second time. */
  unfixed?: string | undefined;
}

/** Runs the regression test without the fix. */
export async function seeRed(
  debugging: Case,
  name: string,
  attempt: Attempt,
  { tree, command }: Trial,
): Promise<Result<Trial>> {
  const { record, workspace, outputs, commands, reported } = debugging;
  const start = workspace.start.tree;
  attempt.red = await runOn(debugging, `${name}/red`, tree, command);
  // The suite may find its runner where the command for one file does not, as in a package of a monorepo.
  if (attempt.red.ending === "not-found" && commands.test && command !== commands.test)
    return seeRed(debugging, `${name}/suite`, attempt, { tree, command: commands.test });
  show(debugging);
  // A test that failed already must not lend its failure to a new one.
  let baseline: CommandResult | undefined;
  if (tree !== start && !attempt.red.passed && !record.baseline?.passed)
    baseline =
      command === commands.test ? record.baseline : await runOn(debugging, `${name}/before`, start, command);
  const verdict = judgeRed(attempt.red, { baseline, symptom: [outputs.report, outputs.repro].join("\n") });
  if (!verdict.ok) return fail(`The regression test was not seen to fail. ${verdict.reason}`);
  const failing = failingIn(attempt.red).filter((test) => !failingIn(baseline).includes(test));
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
export async function verify(
  debugging: Case,
  name: string,
  attempt: Attempt,
  { tree, command, wanted = [], unfixed }: Trial,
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
    for (let go = 1; ; go++) {
      const result = await runOn(debugging, `${name}/${step}/${go}`, tree, line);
      results.set(line, result);
      if (!holds(result) || go === most) return result;
    }
  }

  attempt.green = await check("green", command, times, attempt.red);
  show(debugging);
  const green = judgeGreen(attempt.red, attempt.green);
  attempt.old_failures = green.ok ? undefined : oldFailures(attempt.red, attempt.green, wanted);
  if (!green.ok && !attempt.old_failures)
    return fail(`The regression test does not pass with the fix. ${green.reason}`);
  // A test may fail only the first time, as with a cold cache. A flaky bug cannot be asked to show twice.
  if (unfixed && times === 1) {
    const again = await runOn(debugging, `${name}/red-again`, unfixed, command);
    if (again.passed || oldFailures(attempt.red, again, wanted))
      return fail("The regression test now passes without the fix too, so the fix is not what made it pass.");
  }
  if (repro && showsBug(record.reproduction)) {
    const failure = record.reproduction?.runs.findLast((result) =>
      showsFailure(result, record.reproduction?.test),
    );
    attempt.repro = await check("repro", repro, times, failure);
    show(debugging);
    if (!attempt.repro.passed && !oldFailures(failure, attempt.repro, reported))
      return fail(`The reproduction still fails with the fix (${endingOf(attempt.repro)}).`);
  }
  attempt.suite = await check("suite", commands.test ?? command, 1);
  const suite = judgeSuite(record.baseline, attempt.suite);
  attempt.suite_verdict = suite.verdict;
  show(debugging);
  if (suite.verdict === "failed") return fail(`The suite does not pass with the fix. ${suite.reason}`);
  const left = [...results.values()].flatMap(failingIn).filter((test) => reported.includes(test));
  if (left.length > 0)
    return fail(`The test in the report still fails with the fix: ${listed([...new Set(left)])}.`);
  for (const [at, file] of debugging.reportedFiles.entries()) {
    const fault = whyStillFailing(file, await check(`reported-${at + 1}`, file.before.command, 1));
    if (fault) return fail(fault);
  }
  const isFailing = suite.verdict === "failed-before";
  const isPartial =
    isFailing &&
    suite.isCertain &&
    !(await ranToItsEnd(debugging, `${name}/whole`, attempt, tree, attempt.suite));
  attempt.is_uncompared = isPartial || (isFailing && !suite.isCertain) || undefined;
  if (!attempt.is_uncompared) return ok();
  const question = uncomparedQuestion(
    `uncompared-${name.replace(/\W/g, "-")}`,
    transcript(record.baseline ?? attempt.suite),
    transcript(attempt.suite),
  );
  if (isUnattended(debugging) || run.ask(question).choice !== "accept")
    return fail(
      `The suite fails with and without the fix, and ${isPartial ? "could not be shown to run to its end, so any tests after the old failure were not compared" : "its output does not say whether the same tests do"}.`,
    );
  return ok();
}

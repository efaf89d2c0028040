import { stripVTControlCharacters } from "node:util";
import { fail, ok, type Result } from "@whytrail/system";
import type { CommandResult } from "@whytrail/workspace";

type Outcome = Pick<CommandResult, "ending" | "exit_code" | "output" | "problem" | "tests">;

export interface RedContext {
  /** The same command before the test was written. Leave it out when an existing test is the regression test. */
  baseline?: Outcome | undefined;
  /** The bug as it was reported or reproduced. An error in loading that it shows is the bug itself. */
  symptom?: string | undefined;
}

const NOT_LOADED =
  /\b(?:SyntaxError|IndentationError|TabError|ModuleNotFoundError|ImportError|LoadError): .*|\bCannot find (?:module|package) .*|\bERR_(?:MODULE_NOT_FOUND|UNKNOWN_FILE_EXTENSION|REQUIRE_ESM)\b|\bis not defined in ES module scope|\bERROR collecting\b|\bfixture '\w+' not found|\[(?:build|setup) failed\]|\bcould not compile\b|\bTest suite failed to run|\bFailed Suites \d|\bTransform failed\b|\berror TS\d+|\bCOMPILATION ERROR|\bPHP Parse error|: [Ss]yntax error\b.*/g;
const NO_RUNNER =
  /: (?:command )?not found$|is not recognized as an internal|: No module named \w+$|\bMissing script:|\bNo rule to make target|^Could not find '|: can't open file /m;
const NO_TESTS =
  /\bno tests? (?:ran|found|to run|files? found|suite found)|\bRan 0 tests|\bcollected 0 items|^ *0 passing|\[no test files\]|\brunning 0 tests/im;
const TEST_TIMEOUT =
  /\btest timed out (?:in|after) \d.*|\bExceeded timeout of \d.*|\bTimeout of \d+ms exceeded/gi;
/** Inside a test this may be the bug. Outside one, the file broke before any test ran. */
const UNKNOWN_NAME = /\b(?:ReferenceError|NameError): .*/g;
const ASSERTED = /\bAssertionError\b|\bERR_ASSERTION\b/;
const TEST_FILE = /^(?:[^\s/\\]*[/\\].*|[A-Z]:.*|\S+)\.(?:[cm]?[jt]sx?|py)$/;

const plainOutput = ({ output }: Outcome): string => stripVTControlCharacters(output).replaceAll("\r", "");

function failIfCutOff({ ending, problem, exit_code }: Outcome): Result | undefined {
  if (ending !== "exited") return fail(problem ?? `The command did not finish (${ending}).`);
  return typeof exit_code === "number" ? undefined : fail("The command was killed before it finished.");
}

function failsAnew(result: Outcome, baseline: Outcome | undefined): boolean {
  if (!baseline || baseline.exit_code === 0) return true;
  if (!result.tests || !baseline.tests) {
    const shape = (outcome: Outcome): string => plainOutput(outcome).replace(/[\d.]+/g, "");
    return shape(result) !== shape(baseline);
  }
  const known = new Set(baseline.tests.failing);
  const isNamed = known.size > 0 && result.tests.failing.some((name) => !known.has(name));
  return isNamed || result.tests.failed > baseline.tests.failed;
}

/** Whether a regression test really ran and failed. */
export function judgeRed(result: Outcome, { baseline, symptom = "" }: RedContext = {}): Result {
  const unfinished = failIfCutOff(result);
  if (unfinished) return unfinished;
  const { tests, exit_code } = result;
  const text = plainOutput(result);
  const ranNothing = tests ? tests.passed + tests.failed === 0 : NO_TESTS.test(text);
  if (exit_code === 0)
    return fail(
      ranNothing ? "No test ran." : "The test passes without the fix, so it does not show the bug.",
    );
  if (!tests?.failed && (exit_code === 126 || exit_code === 127 || NO_RUNNER.test(text))) {
    return fail("The test runner could not be started.");
  }
  // A SyntaxError in the output is no failure to load if a failed assertion quotes it, or if it came from parsing JSON.
  const inTest = tests?.failing.some((name) => !TEST_FILE.test(name));
  const asserted = inTest && ASSERTED.test(text);
  const errors = asserted ? [] : (text.match(NOT_LOADED) ?? []).filter((error) => !/\bJSON\b/.test(error));
  if (!inTest) errors.push(...(text.match(UNKNOWN_NAME)?.slice(0, 10) ?? []));
  const isSymptom = (error: string): boolean => symptom.includes(error.trim().slice(0, 60));
  if (errors.length > 0 && !errors.some((error) => /Error: |^Cannot/.test(error) && isSymptom(error))) {
    return fail(`The test did not load, so it never ran: ${errors[0]?.slice(0, 200)}`);
  }
  if (ranNothing && errors.length === 0) return fail("No test ran.");
  if (!asserted && text.search(TEST_TIMEOUT) >= 0 && !/time[ds]? ?out|hang/i.test(symptom)) {
    return fail("The test timed out instead of failing.");
  }
  if (tests?.failed === 0 && errors.length === 0) return fail("The command failed, but no test did.");
  return failsAnew(result, baseline) ? ok() : fail("Only tests that failed before are failing.");
}

/** Whether `after` passes with at least the tests that ran in `before`, an earlier run of the same command. */
export function judgeGreen(before: Outcome | undefined, after: Outcome): Result {
  const unfinished = failIfCutOff(after);
  if (unfinished) return unfinished;
  const { tests, exit_code } = after;
  if (exit_code !== 0) return fail(`The tests still fail (exit ${exit_code}).`);
  if (!tests) {
    if (before?.tests) return fail("The runner no longer reports its tests, so it may have stopped early.");
    const text = plainOutput(after);
    const ranNothing = NO_TESTS.test(text) && !/^ok\s(?!.*no tests to run)|\b[1-9]\d{0,9} passed/m.test(text);
    return ranNothing ? fail("No test ran.") : ok();
  }
  if (tests.failed > 0) return fail(`The command exits with 0, but ${tests.failed} of its tests failed.`);
  if (tests.passed === 0) return fail("No test ran.");
  if (!before?.tests) return ok();
  const ran = before.tests.passed + before.tests.failed;
  if (tests.skipped > before.tests.skipped) {
    return fail(`More tests are skipped than before: ${tests.skipped}, up from ${before.tests.skipped}.`);
  }
  return tests.passed < ran ? fail(`Fewer tests ran than before: ${tests.passed}, down from ${ran}.`) : ok();
}

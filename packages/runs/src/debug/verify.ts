import type { CommandResult } from "../project/schema.ts";
import { type Case, isUnattended, show } from "./case.ts";
import { runOn } from "./commands.ts";
import { judgeGreen, judgeRed } from "./guards/index.ts";
import { showsBug } from "./reproduce.ts";
import type { Attempt } from "./schema.ts";
import { judgeSuite, oldFailures } from "./suite.ts";
import { endingOf } from "./wording.ts";

/** One pass says little about a failure that came and went. */
const FLAKY_RUNS = 5;

export interface Trial {
  tree: string;
  /** Runs the regression test. */
  command: string;
  /** That command before the test was written, where the suite failed already. */
  before?: CommandResult | undefined;
  /** The tree with the test and without the fix, while it has yet to fail a second time. */
  unfixed?: string | undefined;
}

/** Runs the regression test without the fix. */
export async function seeRed(
  debugging: Case,
  name: string,
  attempt: Attempt,
  { tree, command }: Trial,
): Promise<Trial | { failure: string }> {
  const { record, workspace, outputs, commands } = debugging;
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
  if (!verdict.ok) return { failure: `The regression test was not seen to fail. ${verdict.reason}` };
  // The runner's word for which test failed outranks the model's.
  const failing = attempt.red.tests?.failing.filter((test) => !baseline?.tests?.failing.includes(test)) ?? [];
  if (!failing.some((test) => test.includes(attempt.test_name ?? "")))
    attempt.test_name = failing[0] ?? attempt.test_name;
  return { tree, command, before: baseline, unfixed: tree };
}

/** Runs the regression test, the reproduction and the suite with the fix. Gives the reason if one does not hold. */
export async function verify(
  debugging: Case,
  name: string,
  attempt: Attempt,
  { tree, command, before, unfixed }: Trial,
): Promise<string | undefined> {
  const { record, commands, repro } = debugging;
  const times = record.reproduction?.verdict === "flaky" ? FLAKY_RUNS : 1;
  const results = new Map<string, CommandResult>();
  async function check(step: string, line: string, most: number): Promise<CommandResult> {
    const known = results.get(line);
    if (known) return known;
    for (let go = 1; ; go++) {
      const result = await runOn(debugging, `${name}/${step}/${go}`, tree, line);
      results.set(line, result);
      if (!result.passed || go === most) return result;
    }
  }

  attempt.green = await check("green", command, times);
  show(debugging);
  const green = judgeGreen(attempt.red, attempt.green);
  attempt.old_failures = green.ok ? undefined : oldFailures(before, attempt.red, attempt.green);
  if (!green.ok && !attempt.old_failures)
    return `The regression test does not pass with the fix. ${green.reason}`;
  // A test may fail only the first time, as with a cold cache. A flaky bug cannot be asked to show twice.
  if (unfixed && times === 1) {
    const again = await runOn(debugging, `${name}/red-again`, unfixed, command);
    if (again.passed || oldFailures(before, attempt.red, again))
      return "The regression test now passes without the fix too, so the fix is not what made it pass.";
  }
  if (repro && showsBug(record.reproduction)) {
    attempt.repro = await check("repro", repro, times);
    show(debugging);
    if (!attempt.repro.passed)
      return `The reproduction still fails with the fix (${endingOf(attempt.repro)}).`;
  }
  attempt.suite = await check("suite", commands.test ?? command, 1);
  const suite = judgeSuite(record.baseline, attempt.suite);
  attempt.suite_verdict = suite.verdict;
  show(debugging);
  if (suite.verdict === "failed") return `The suite does not pass with the fix. ${suite.reason}`;
  if (suite.verdict === "failed-before" && !suite.isCertain && isUnattended(debugging))
    return "The suite fails with and without the fix, and its output does not say whether the same tests do.";
}

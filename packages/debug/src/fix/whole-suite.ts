import { type CommandResult, isTestFile } from "@whytrail/workspace";
import { runOnTree } from "../commands.ts";
import type { DebugContext } from "../context.ts";
import type { Attempt } from "../record/schema.ts";
import { failingTests } from "../suite/compare-runs.ts";
import { filesDeclaring } from "../suite/find-declarations.ts";
import { withTestsSkipped } from "../suite/skip-tests.ts";

/**
 * Whether the old failures of a suite are shown to hide no new one. Any runner or script may stop at a failure, and
 * then says nothing of what the fix broke further on. So the suite has to pass with the old failures set aside.
 */
export async function hidesNoFailure(
  debugging: DebugContext,
  name: string,
  attempt: Attempt,
  tree: string,
  suite: CommandResult,
): Promise<boolean> {
  const { run, workspace } = debugging;
  const skip = () => withTestsSkipped(workspace, tree, failingTests(suite), suite.output);
  const skipped = await run.step(`${name}/old-skipped/tree`, skip, { verbatim: true });
  if (skipped) {
    const { passed, tests } = await runOnTree(debugging, `${name}/old-skipped`, skipped, suite.command);
    return passed && (tests?.passed ?? 0) >= (suite.tests?.passed ?? 0);
  }
  // To set whole files aside hides their other tests, so those must have run already.
  return (
    (await goesPastFailures(debugging, name, attempt, tree, suite)) &&
    passesWithoutOldFiles(debugging, name, tree, suite)
  );
}

/** Whether one call of one runner reports the old failures and more without the fix, so that no `--bail` stopped it. */
async function goesPastFailures(
  debugging: DebugContext,
  name: string,
  { red, files }: Attempt,
  tree: string,
  { command, tests, output }: CommandResult,
): Promise<boolean> {
  const { run, record, workspace } = debugging;
  // A panic ends the tests of a Go package, however many had failed before it.
  if (!tests || /^panic: /m.test(output)) return false;
  const failsMore = (other: CommandResult | undefined): boolean =>
    other?.command === command &&
    !other.tests?.is_spread &&
    (other.tests?.failed ?? 0) > tests.failed &&
    tests.failing.every((test) => failingTests(other).includes(test));
  if ([record.baseline, red].some(failsMore)) return true;
  const testsAlone = () => workspace.mix(workspace.start.tree, tree, files.filter(isTestFile));
  const unfixed = await run.step(`${name}/unfixed/tree`, testsAlone, { verbatim: true });
  return failsMore(await runOnTree(debugging, `${name}/unfixed`, unfixed, command));
}

/** With the files of the old failures out of the way, nothing stops the suite, and it has to pass. */
async function passesWithoutOldFiles(
  debugging: DebugContext,
  name: string,
  tree: string,
  suite: CommandResult,
): Promise<boolean> {
  const { run, workspace } = debugging;
  const paths = await run.step(`${name}/old-files`, async () => {
    const found = await filesDeclaring(workspace, tree, failingTests(suite));
    // To take out a file that only has a test of the same name would hide its other tests.
    return [...found.values()].flatMap((files) => {
      const meant = files.length > 1 ? files.filter((path) => suite.output.includes(path)) : files;
      return meant.length === 1 ? meant : [];
    });
  });
  // A command that names its files needs them there, and some runners refuse an empty one.
  for (const how of paths.length > 0 ? (["removed", "emptied"] as const) : []) {
    const step = `${name}/old-${how}`;
    const texts = new Map(paths.map((path) => [path, how === "removed" ? null : ""]));
    const without = await run.step(`${step}/tree`, () => workspace.rewrite(tree, texts), { verbatim: true });
    if ((await runOnTree(debugging, step, without, suite.command)).passed) return true;
  }
  return false;
}

import { type CommandResult, isLoneRunner, isTestFile } from "@whytrail/workspace";
import { runOnTree } from "../commands.ts";
import type { DebugContext } from "../context.ts";
import type { Attempt } from "../record/schema.ts";
import { failingTests } from "../suite/compare-runs.ts";
import { filesDeclaring } from "../suite/find-declarations.ts";

/**
 * Whether a suite that still fails is shown to have run to its end. If it stopped at an old failure, it says nothing of
 * what the fix broke further on. No script is trusted to go on, so the suite is run again to see.
 */
export async function ranToItsEnd(
  debugging: DebugContext,
  name: string,
  attempt: Attempt,
  tree: string,
  suite: CommandResult,
): Promise<boolean> {
  return (
    (await goesPastFailures(debugging, name, attempt, tree, suite)) &&
    hasNoLaterFailure(debugging, name, tree, suite)
  );
}

/** If the runner reports more failures without the fix, then no limit such as `--bail` stopped it with the fix. */
async function goesPastFailures(
  debugging: DebugContext,
  name: string,
  { red, files }: Attempt,
  tree: string,
  { command, tests }: CommandResult,
): Promise<boolean> {
  const { run, record, workspace } = debugging;
  const failsMore = (other: CommandResult | undefined): boolean =>
    other?.command === command && (other.tests?.failed ?? 0) > (tests?.failed ?? 0);
  if ([record.baseline, red].some(failsMore)) return true;
  const testsAlone = () => workspace.mix(workspace.start.tree, tree, files.filter(isTestFile));
  const unfixed = await run.step(`${name}/unfixed/tree`, testsAlone, { verbatim: true });
  return failsMore(await runOnTree(debugging, `${name}/unfixed`, unfixed, command));
}

/** With the files of the old failures out of the way, nothing stops the suite, and it has to pass. */
async function hasNoLaterFailure(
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
  let failsStill = false;
  // A command that names its files needs them there, and some runners refuse an empty one.
  for (const how of paths.length > 0 ? (["removed", "emptied"] as const) : []) {
    const step = `${name}/old-${how}`;
    const without = await run.step(`${step}/tree`, () => workspace.blank(tree, paths, how), {
      verbatim: true,
    });
    const { passed, tests } = await runOnTree(debugging, step, without, suite.command);
    if (passed) return true;
    failsStill ||= !!tests?.failed && tests.failing.some((test) => !failingTests(suite).includes(test));
  }
  // The old failures may be in the only test file, or among the sources as in Rust.
  return !failsStill && run.step(`${name}/is-lone-runner`, () => isLoneRunner(workspace.root, suite.command));
}

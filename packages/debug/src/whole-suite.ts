import { type CommandResult, isLoneRunner, isTestFile } from "@whytrail/workspace";
import type { Case } from "./case.ts";
import { runOn } from "./commands.ts";
import { filesDeclaring } from "./declared.ts";
import type { Attempt } from "./schema.ts";
import { failingIn } from "./suite.ts";

/**
 * Whether a suite that still fails is shown to have run to its end. If it stopped at an old failure, it says nothing of
 * what the fix broke further on. No script is trusted to go on, so the suite is run again to see.
 */
export async function ranToItsEnd(
  debugging: Case,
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

/** A runner that reports more failures without the fix has not reached a limit, such as `--bail`, with it. */
async function goesPastFailures(
  debugging: Case,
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
  return failsMore(await runOn(debugging, `${name}/unfixed`, unfixed, command));
}

/** With the files of the old failures out of the way, nothing stops the suite, and it has to pass. */
async function hasNoLaterFailure(
  debugging: Case,
  name: string,
  tree: string,
  suite: CommandResult,
): Promise<boolean> {
  const { run, workspace } = debugging;
  const paths = await run.step(`${name}/old-files`, async () => {
    const found = await filesDeclaring(workspace, tree, failingIn(suite));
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
    const { passed, tests } = await runOn(debugging, step, without, suite.command);
    if (passed) return true;
    failsStill ||= !!tests?.failed && tests.failing.some((test) => !failingIn(suite).includes(test));
  }
  // The old failures may be in the only test file, or among the sources as in Rust.
  return !failsStill && run.step(`${name}/is-lone-runner`, () => isLoneRunner(workspace.root, suite.command));
}

import { findRepo } from "@whytrail/git";
import { type CommandResult, dirtyPaths, isTestFile } from "@whytrail/workspace";
import { runAndShow } from "../commands.ts";
import type { DebugContext } from "../context.ts";
import type { VerifiedFix } from "../fix/verify.ts";
import { failsAlike } from "../investigate/compare-folders.ts";
import { failingTests, testList, wasCutOff } from "../suite/compare-runs.ts";
import { exitText } from "../text/sentences.ts";

/** Makes a throwaway worktree that lasts while `work` runs. */
type WithWorktree = <T>(work: (dir: string) => Promise<T>) => Promise<T>;

/** The files of the fix's commit. The user may have written the regression test, and not committed it yet. */
export function pathsToCommit(
  { workspace }: DebugContext,
  { files, test_file }: VerifiedFix["attempt"],
): string[] {
  const isLoose = test_file !== undefined && workspace.start.dirty.includes(test_file);
  return isLoose ? [...new Set([...files, test_file])] : files;
}

/** Why the commit would not hold. A fix is verified beside uncommitted work and ignored files, which its commit will lack. */
export async function whyCommitWouldFail(
  debugging: DebugContext,
  fix: VerifiedFix,
): Promise<string | undefined> {
  if (!debugging.workspace.start.head) return undefined;
  return (await whyFailsWithoutEdits(debugging, fix)) ?? whyFailsWithoutIgnored(debugging, fix);
}

/** A project's tests may need an ignored build folder, so the fix is blamed only for what works there without it. */
async function whyFailsWithoutIgnored(
  debugging: DebugContext,
  fix: VerifiedFix,
): Promise<string | undefined> {
  const { run, workspace, commands } = debugging;
  const { attempt, tree } = fix;
  if (!(await run.step("commit-bare/is-due", workspace.hasExtras))) return undefined;
  const runBare = (step: string, paths: string[], commandLines: string[]) =>
    runInWorktree(
      debugging,
      `commit-bare/${step}`,
      (work) => workspace.atHead(work, { tree, paths }, true),
      commandLines,
    );
  const own = pathsToCommit(debugging, attempt);
  const results = await runBare("fixed", own, commandsToCheck(debugging, fix));
  const known = knownFailures(debugging, fix);
  const isOld = (result: CommandResult): boolean =>
    namesAllFailures(result) && failingTests(result).every((test) => known.includes(test));
  const failed = results.filter((result) => !result.passed && !isOld(result));
  if (failed.length === 0) return undefined;
  const blame = (result: CommandResult, names: string[]): string =>
    `The fix holds only with ignored or untracked files, which its commit would lack. Without them, ${failureText(result, names)}`;
  const tests = own.filter((path) => path === attempt.test_file || isTestFile(path));
  const [red] = await runBare("red", tests, [fix.command]);
  const green = failed.find(({ command }) => command === fix.command);
  // The new test needs no ignored file, if it shows the bug there just as it did here.
  if (green && red && attempt.red && failsAlike(attempt.red, red)) return blame(green, failingTests(green));
  const atHead = await runBare(
    "head",
    [],
    failed.map(({ command }) => command),
  );
  for (const [at, result] of failed.entries()) {
    const before = atHead[at];
    if (!before || !(before.passed || before.tests?.passed)) continue;
    // Until this commit, the whole suite needed no ignored file.
    if (before.passed && result.command === commands.test) return blame(result, failingTests(result));
    // The tests of a file that only loads with the fix did not pass at HEAD.
    const loadsNow = (name: string): boolean => isTestFile(name) && !failingTests(result).includes(name);
    if (
      failingTests(before)
        .filter((name) => /^\S+$/.test(name))
        .some(loadsNow)
    )
      continue;
    const excused = [...known, ...failingTests(before), ...(green ? failingTests(red) : [])];
    const fresh = failingTests(result).filter((test) => !excused.includes(test));
    const isUnnamed = failingTests(result).length === 0 && !green && (before.passed || !result.tests);
    if (fresh.length > 0 || isUnnamed) return blame(result, fresh);
  }
}

async function whyFailsWithoutEdits(debugging: DebugContext, fix: VerifiedFix): Promise<string | undefined> {
  const { workspace } = debugging;
  const { dirty } = workspace.start;
  const own = pathsToCommit(debugging, fix.attempt);
  const others = dirty.filter((path) => !own.includes(path));
  const written = await debugging.run.step("commit-alone/written", async () =>
    (await dirtyPaths(await findRepo(workspace.root))).filter(
      (path) => !dirty.includes(path) && !path.startsWith(".context/"),
    ),
  );
  if (others.length + written.length === 0) return undefined;
  const headWith =
    (paths: string[]): WithWorktree =>
    (work) =>
      workspace.atHead(work, { tree: fix.tree, paths });
  const fault = await whyFailsIn(debugging, "commit-alone", fix, headWith(own));
  if (!fault) return undefined;
  if (others.length === 0)
    return `The fix was verified beside files that changed during the run, and that its commit would lack: ${testList(written)}. Without them, ${fault}`;
  return (await whyFailsIn(debugging, "commit-with-edits", fix, headWith([...own, ...others])))
    ? `The fix's commit could not be checked apart from your uncommitted changes, since a second worktree fails with them too. ${fault}`
    : `The fix holds only with your uncommitted changes in other files. Without them, ${fault}`;
}

/** Why the commit that was made fails. It is tested only if a hook or another commit made it differ from what was verified. */
export async function whyCommitFails(
  debugging: DebugContext,
  fix: VerifiedFix,
  commit: string,
): Promise<string | undefined> {
  const { run, workspace } = debugging;
  const paths = pathsToCommit(debugging, fix.attempt);
  const isKnown = () => !workspace.start.head || workspace.isMadeOf(commit, fix.tree, paths);
  if (await run.step("commit-is-known", isKnown)) return undefined;
  return whyFailsIn(debugging, "commit-made", fix, (work) => workspace.atCommit(commit, work));
}

function commandsToCheck(
  { commands, reportedFiles }: DebugContext,
  { command, attempt }: VerifiedFix,
): string[] {
  const suite = attempt.is_uncompared ? [] : (commands.test ?? []);
  return [...new Set([command, suite, reportedFiles.map(({ before }) => before.command)].flat())];
}

/** Tests that failed before the fix, and may go on failing with it. */
function knownFailures(
  { reportedFiles, reported }: DebugContext,
  { attempt, wanted = [] }: VerifiedFix,
): string[] {
  return [attempt.green, attempt.suite, ...reportedFiles.map(({ before }) => before)]
    .flatMap(failingTests)
    .filter((test) => !reported.includes(test) && !wanted.includes(test));
}

function namesAllFailures(result: CommandResult): boolean {
  const { passed = 0, failed = 0 } = result.tests ?? {};
  return !wasCutOff(result) && passed > 0 && failed > 0 && failingTests(result).length >= failed;
}

const failureText = (result: CommandResult, names: string[]): string =>
  `\`${result.command}\` fails (${testList(names) || exitText(result)}).`;

function runInWorktree(
  debugging: DebugContext,
  step: string,
  withWorktree: WithWorktree,
  commandLines: string[],
): Promise<CommandResult[]> {
  const { run } = debugging;
  return run.step(step, () =>
    withWorktree(async (cwd) => {
      const results: CommandResult[] = [];
      for (const line of commandLines) {
        run.say(`Running ${line} in a throwaway worktree.`);
        results.push(await runAndShow(debugging, line, cwd));
      }
      return results;
    }),
  );
}

async function whyFailsIn(
  debugging: DebugContext,
  name: string,
  fix: VerifiedFix,
  withWorktree: WithWorktree,
): Promise<string | undefined> {
  const { workspace, reported } = debugging;
  const due = [...(fix.wanted ?? []), ...reported];
  const known = knownFailures(debugging, fix);
  for (const [at, result] of (
    await runInWorktree(debugging, name, withWorktree, commandsToCheck(debugging, fix))
  ).entries()) {
    const { command, passed, tests } = result;
    if (tests?.passed === 0 && tests.failed === 0) return `\`${command}\` runs no test.`;
    if (passed) continue;
    const failing = failingTests(result);
    if (!namesAllFailures(result) || failing.some((test) => due.includes(test)))
      return failureText(result, failing);
    if (failing.every((test) => known.includes(test))) continue;
    // The uncommitted work may mend tests that the last commit fails for causes of its own.
    const step = `${name}/head-${["test", "suite"][at] ?? at}`;
    const [atHead] = await runInWorktree(debugging, step, workspace.atHead, [command]);
    const fresh = failing.filter((test) => !known.includes(test) && !failingTests(atHead).includes(test));
    if (fresh.length > 0) return failureText(result, fresh);
  }
}

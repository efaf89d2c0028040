import { type CommandResult, isTestFile } from "@whytrail/workspace";
import type { Fix } from "./attempt.ts";
import type { Case } from "./case.ts";
import { runCommand } from "./commands.ts";
import { failsAlike } from "./elsewhere.ts";
import { failingIn, listed, wasCutOff } from "./suite.ts";
import { endingOf } from "./wording.ts";

/** Makes a throwaway worktree for the length of `work`. */
type Site = <T>(work: (dir: string) => Promise<T>) => Promise<T>;

/** The files of the fix's commit. The user may have written the regression test, and not committed it yet. */
export function pathsToCommit({ workspace }: Case, { files, test_file }: Fix["attempt"]): string[] {
  const isLoose = test_file !== undefined && workspace.start.dirty.includes(test_file);
  return isLoose ? [...new Set([...files, test_file])] : files;
}

/** Why the commit would not hold. A fix is verified beside uncommitted work and ignored files, which its commit will lack. */
export async function whyFailsAlone(debugging: Case, fix: Fix): Promise<string | undefined> {
  if (!debugging.workspace.start.head) return undefined;
  return (await whyFailsWithoutEdits(debugging, fix)) ?? whyFailsWithoutIgnored(debugging, fix);
}

/** A project's tests may need an ignored build folder, so the fix is blamed only for what works there without it. */
async function whyFailsWithoutIgnored(debugging: Case, fix: Fix): Promise<string | undefined> {
  const { run, workspace, commands } = debugging;
  const { attempt, tree } = fix;
  if (!(await run.step("commit-bare/is-due", workspace.hasExtras))) return undefined;
  const runBare = (step: string, paths: string[], lines: string[]) =>
    runIn(debugging, `commit-bare/${step}`, (work) => workspace.atHead(work, { tree, paths }, true), lines);
  const own = pathsToCommit(debugging, attempt);
  const results = await runBare("fixed", own, linesFor(debugging, fix));
  const known = knownFailures(debugging, fix);
  const isOld = (result: CommandResult): boolean =>
    namesFailures(result) && failingIn(result).every((test) => known.includes(test));
  const failed = results.filter((result) => !result.passed && !isOld(result));
  if (failed.length === 0) return undefined;
  const blame = (result: CommandResult, names: string[]): string =>
    `The fix holds only with ignored or untracked files, which its commit would lack. Without them, ${failure(result, names)}`;
  const tests = own.filter((path) => path === attempt.test_file || isTestFile(path));
  const [red] = await runBare("red", tests, [fix.command]);
  const green = failed.find(({ command }) => command === fix.command);
  // The new test needs no ignored file, if it shows the bug there just as it did here.
  if (green && red && attempt.red && failsAlike(attempt.red, red)) return blame(green, failingIn(green));
  const atHead = await runBare(
    "head",
    [],
    failed.map(({ command }) => command),
  );
  for (const [at, result] of failed.entries()) {
    const before = atHead[at];
    if (!before || !(before.passed || before.tests?.passed)) continue;
    // Until this commit, the whole suite needed no ignored file.
    if (before.passed && result.command === commands.test) return blame(result, failingIn(result));
    // The tests of a file that only loads with the fix did not pass at HEAD.
    const loadsNow = (name: string): boolean => isTestFile(name) && !failingIn(result).includes(name);
    if (
      failingIn(before)
        .filter((name) => /^\S+$/.test(name))
        .some(loadsNow)
    )
      continue;
    const excused = [...known, ...failingIn(before), ...(green ? failingIn(red) : [])];
    const fresh = failingIn(result).filter((test) => !excused.includes(test));
    const isUnnamed = failingIn(result).length === 0 && !green && (before.passed || !result.tests);
    if (fresh.length > 0 || isUnnamed) return blame(result, fresh);
  }
}

async function whyFailsWithoutEdits(debugging: Case, fix: Fix): Promise<string | undefined> {
  const { workspace } = debugging;
  const { dirty } = workspace.start;
  const own = pathsToCommit(debugging, fix.attempt);
  const others = dirty.filter((path) => !own.includes(path));
  if (others.length === 0) return undefined;
  const headWith =
    (paths: string[]): Site =>
    (work) =>
      workspace.atHead(work, { tree: fix.tree, paths });
  const fault = await whyFailsIn(debugging, "commit-alone", fix, headWith(own));
  if (!fault) return undefined;
  return (await whyFailsIn(debugging, "commit-with-edits", fix, headWith([...own, ...others])))
    ? `The fix's commit could not be checked apart from your uncommitted changes, since a second worktree fails with them too. ${fault}`
    : `The fix holds only with your uncommitted changes in other files. Without them, ${fault}`;
}

/** The same of the commit that was made, if a hook or another commit has made it more or less than what was verified. */
export async function whyCommitFails(debugging: Case, fix: Fix, commit: string): Promise<string | undefined> {
  const { run, workspace } = debugging;
  const paths = pathsToCommit(debugging, fix.attempt);
  const isKnown = () => !workspace.start.head || workspace.isMadeOf(commit, fix.tree, paths);
  if (await run.step("commit-is-known", isKnown)) return undefined;
  return whyFailsIn(debugging, "commit-made", fix, (work) => workspace.atCommit(commit, work));
}

function linesFor({ commands, reportedFiles }: Case, { command, attempt }: Fix): string[] {
  const suite = attempt.is_uncompared ? [] : (commands.test ?? []);
  return [...new Set([command, suite, reportedFiles.map(({ before }) => before.command)].flat())];
}

/** What failed before the fix, and was let fail with it. */
function knownFailures({ reportedFiles, reported }: Case, { attempt, wanted = [] }: Fix): string[] {
  return [attempt.green, attempt.suite, ...reportedFiles.map(({ before }) => before)]
    .flatMap(failingIn)
    .filter((test) => !reported.includes(test) && !wanted.includes(test));
}

function namesFailures(result: CommandResult): boolean {
  const { passed = 0, failed = 0 } = result.tests ?? {};
  return !wasCutOff(result) && passed > 0 && failed > 0 && failingIn(result).length >= failed;
}

const failure = (result: CommandResult, names: string[]): string =>
  `\`${result.command}\` fails (${listed(names) || endingOf(result)}).`;

function runIn(debugging: Case, step: string, site: Site, lines: string[]): Promise<CommandResult[]> {
  const { run } = debugging;
  return run.step(step, () =>
    site(async (cwd) => {
      const results: CommandResult[] = [];
      for (const line of lines) {
        run.say(`Running ${line} in a throwaway worktree.`);
        results.push(await runCommand(debugging, line, cwd));
      }
      return results;
    }),
  );
}

async function whyFailsIn(debugging: Case, name: string, fix: Fix, site: Site): Promise<string | undefined> {
  const { workspace, reported } = debugging;
  const due = [...(fix.wanted ?? []), ...reported];
  const known = knownFailures(debugging, fix);
  for (const [at, result] of (await runIn(debugging, name, site, linesFor(debugging, fix))).entries()) {
    const { command, passed, tests } = result;
    if (tests?.passed === 0 && tests.failed === 0) return `\`${command}\` runs no test.`;
    if (passed) continue;
    const failing = failingIn(result);
    if (!namesFailures(result) || failing.some((test) => due.includes(test))) return failure(result, failing);
    if (failing.every((test) => known.includes(test))) continue;
    // The uncommitted work may mend tests that the last commit fails for causes of its own.
    const step = `${name}/head-${["test", "suite"][at] ?? at}`;
    const [atHead] = await runIn(debugging, step, workspace.atHead, [command]);
    const fresh = failing.filter((test) => !known.includes(test) && !failingIn(atHead).includes(test));
    if (fresh.length > 0) return failure(result, fresh);
  }
}

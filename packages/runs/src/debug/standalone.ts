import { type CommandResult, executeCommand } from "../project/index.ts";
import type { Fix } from "./attempt.ts";
import type { Case } from "./case.ts";
import { failingIn, listed, wasCutOff } from "./suite.ts";
import { endingOf } from "./wording.ts";

/** Makes a throwaway worktree for the length of `work`. */
type Site = <T>(work: (dir: string) => Promise<T>) => Promise<T>;

/** The files of the fix's commit. The user may have written the regression test, and not committed it yet. */
export function pathsToCommit({ workspace }: Case, { files, test_file }: Fix["attempt"]): string[] {
  const isLoose = test_file !== undefined && workspace.start.dirty.includes(test_file);
  return isLoose ? [...new Set([...files, test_file])] : files;
}

/** Why the commit would not hold. A fix is verified beside the user's uncommitted work, which its commit will lack. */
export async function faultAlone(debugging: Case, fix: Fix): Promise<string | undefined> {
  const { workspace } = debugging;
  const { head, dirty } = workspace.start;
  const own = pathsToCommit(debugging, fix.attempt);
  const others = dirty.filter((path) => !own.includes(path));
  if (!head || others.length === 0) return undefined;
  const headWith =
    (paths: string[]): Site =>
    (work) =>
      workspace.atHead(work, { tree: fix.tree, paths });
  const fault = await faultIn(debugging, "commit-alone", fix, headWith(own));
  if (!fault) return undefined;
  return (await faultIn(debugging, "commit-with-edits", fix, headWith([...own, ...others])))
    ? `The fix's commit could not be checked apart from your uncommitted changes, since a second worktree fails with them too. ${fault}`
    : `The fix holds only with your uncommitted changes in other files. Without them, ${fault}`;
}

/** The same of the commit that was made, if a hook or another commit has made it more or less than what was verified. */
export async function faultOfCommit(debugging: Case, fix: Fix, commit: string): Promise<string | undefined> {
  const { run, workspace } = debugging;
  const paths = pathsToCommit(debugging, fix.attempt);
  const isKnown = () => !workspace.start.head || workspace.isMadeOf(commit, fix.tree, paths);
  if (await run.step("commit-is-known", isKnown)) return undefined;
  return faultIn(debugging, "commit-made", fix, (work) => workspace.atCommit(commit, work));
}

async function faultIn(debugging: Case, name: string, fix: Fix, site: Site): Promise<string | undefined> {
  const { run, workspace, commands, reported } = debugging;
  const { attempt, wanted = [] } = fix;
  const suite = attempt.is_uncompared ? [] : (commands.test ?? []);
  const runIn = (step: string, place: Site, lines: string[]): Promise<CommandResult[]> =>
    run.step(step, () =>
      place(async (cwd) => {
        const results: CommandResult[] = [];
        for (const line of lines) {
          run.say(`Running ${line} in a throwaway worktree.`);
          results.push(await executeCommand(run, line, { cwd }));
        }
        return results;
      }),
    );
  const known = [attempt.green, attempt.suite].flatMap(failingIn);
  for (const result of await runIn(name, site, [...new Set([fix.command, suite].flat())])) {
    const { command, passed, tests } = result;
    if (tests?.passed === 0 && tests.failed === 0) return `\`${command}\` runs no test.`;
    if (passed) continue;
    const failing = failingIn(result);
    const isNamed = !wasCutOff(result) && tests?.passed && tests.failed && failing.length >= tests.failed;
    const fault = (names: string[]) => `\`${command}\` fails (${listed(names) || endingOf(result)}).`;
    if (!isNamed || failing.some((test) => [...wanted, ...reported].includes(test))) return fault(failing);
    if (failing.every((test) => known.includes(test))) continue;
    // The uncommitted work may mend tests that the last commit fails for causes of its own.
    const step = `${name}/head-${command === fix.command ? "test" : "suite"}`;
    const [atHead] = await runIn(step, workspace.atHead, [command]);
    const fresh = failing.filter((test) => !known.includes(test) && !failingIn(atHead).includes(test));
    if (fresh.length > 0) return fault(fresh);
  }
}

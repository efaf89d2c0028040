import type { CommandResult } from "@whytrail/workspace";
import type { Case } from "./case.ts";
import { runCommand, runOn } from "./commands.ts";
import { failingIn, listed, wasCutOff } from "./suite.ts";
import { showsFailure } from "./test-names.ts";
import { transcript, withoutFolders } from "./wording.ts";

const SHOWN_CHARACTERS = 1500;

/** What a command said, without the folders, numbers and stack frames that differ from one place to another. */
function linesOf({ output }: CommandResult): string[] {
  return output
    .split("\n")
    .filter((line) => !/^\s+at /.test(line))
    .map((line) =>
      withoutFolders(line)
        .replace(/\d+(?:\.\d+)?/g, "")
        .trim(),
    )
    .filter(Boolean);
}

/** What goes wrong `there` and not `here`: tests by name where the runner gives them, else lines of output. */
function onlyThere(here: CommandResult, there: CommandResult): string[] {
  const signsOf = here.tests && there.tests ? failingIn : linesOf;
  const known = new Set(signsOf(here));
  return signsOf(there).filter((sign) => !known.has(sign));
}

/** Whether a command fails in the same tests, and with the same words, in two folders. */
export function failsAlike(here: CommandResult, there: CommandResult): boolean {
  const wordsOf = (result: CommandResult): string => linesOf(result).sort().join("\n");
  return !there.passed && there.exit_code === here.exit_code && wordsOf(here) === wordsOf(there);
}

/** The last commit lacks the user's new files, a new test among them, so not each failure there is the bug. */
export function verdictAtHead(
  here: CommandResult,
  there: CommandResult,
  test?: string,
): "fails-too" | "uncommitted-work" | "unclear" {
  if (there.passed) return there.tests?.passed === 0 ? "unclear" : "uncommitted-work";
  if (!showsFailure(there, test)) return "uncommitted-work";
  const endsAlike = there.ending === here.ending && there.exit_code === here.exit_code;
  const isAlike =
    failingIn(here).length > 0
      ? failingIn(here).some((name) => failingIn(there).includes(name))
      : onlyThere(here, there).length === 0;
  return endsAlike && isAlike ? "fails-too" : "unclear";
}

/** Why the run cannot go on, if a command that failed in its worktree does so otherwise than in the checkout. */
export async function whyWorktreeUnfit(
  debugging: Case,
  name: string,
  first: CommandResult,
): Promise<string | undefined> {
  const { run, workspace } = debugging;
  const { command } = first;
  if (workspace.root === run.cwd || first.passed || wasCutOff(first)) return undefined;
  const own = await run.step(`${name}/in-checkout`, () => {
    run.say(`Running ${command} in your checkout, to compare.`);
    return runCommand(debugging, command, run.cwd);
  });
  // Then it is the checkout that lacks something, which setting the worktree up has brought.
  const isCheckoutWorse =
    !own.passed && (own.ending !== "exited" || (first.tests?.failed && !own.tests?.failed));
  const signs = onlyThere(own, first);
  if (isCheckoutWorse || (!own.passed && signs.length === 0)) return undefined;
  // A failure that comes and goes is no difference between the two.
  const again = await runOn(debugging, `${name}/again`, workspace.start.tree, command);
  const lasting = onlyThere(own, again).filter((sign) => signs.includes(sign));
  if (again.passed || (!own.passed && lasting.length === 0)) return undefined;
  const how = own.passed ? "and passes in your checkout" : "otherwise than in your checkout";
  const tests =
    own.tests && lasting.length > 0 && again.tests ? ` Failing only there: ${listed(lasting)}.` : "";
  return `\`${command}\` fails in the run's worktree, ${how}, so the worktree cannot show the bug or verify a fix.${tests} Run it without --worktree, or have commands.setup supply what is missing.\n${transcript(again, SHOWN_CHARACTERS)}`;
}

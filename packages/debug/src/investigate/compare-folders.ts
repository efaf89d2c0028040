import type { CommandResult } from "@whytrail/workspace";
import { runAndShow, runOnTree } from "../commands.ts";
import type { DebugContext } from "../context.ts";
import { failingTests, testList, wasCutOff } from "../suite/compare-runs.ts";
import { showsFailure } from "../suite/test-names.ts";
import { commandTranscript, withoutFolders } from "../text/sentences.ts";

const SHOWN_CHARACTERS = 1500;

/** What a command said, without the folders, numbers and stack frames that differ from one place to another. */
function comparableLines({ output }: CommandResult): string[] {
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
function failuresOnlyThere(here: CommandResult, there: CommandResult): string[] {
  const signsOf = here.tests && there.tests ? failingTests : comparableLines;
  const known = new Set(signsOf(here));
  return signsOf(there).filter((sign) => !known.has(sign));
}

/** Whether a command fails in the same tests, and with the same words, in two folders. */
export function failsAlike(here: CommandResult, there: CommandResult): boolean {
  const wordsOf = (result: CommandResult): string => comparableLines(result).sort().join("\n");
  return !there.passed && there.exit_code === here.exit_code && wordsOf(here) === wordsOf(there);
}

/** Whether the bug is in the last commit too. That lacks the user's new files, so a failure there may have another cause. */
export function verdictAtHead(
  here: CommandResult,
  there: CommandResult,
  test?: string,
): "fails-too" | "uncommitted-work" | "unclear" {
  if (there.passed) return there.tests?.passed === 0 ? "unclear" : "uncommitted-work";
  if (!showsFailure(there, test)) return "uncommitted-work";
  const endsAlike = there.ending === here.ending && there.exit_code === here.exit_code;
  const isAlike =
    failingTests(here).length > 0
      ? failingTests(here).some((name) => failingTests(there).includes(name))
      : failuresOnlyThere(here, there).length === 0;
  return endsAlike && isAlike ? "fails-too" : "unclear";
}

/** Why the run cannot go on, if a command fails in the worktree but passes, or fails differently, in the user's checkout. */
export async function whyWorktreeDiffers(
  debugging: DebugContext,
  name: string,
  first: CommandResult,
): Promise<string | undefined> {
  const { run, workspace } = debugging;
  const { command } = first;
  if (workspace.root === run.cwd || first.passed || wasCutOff(first)) return undefined;
  const own = await run.step(`${name}/in-checkout`, () => {
    run.say(`Running ${command} in your checkout, to compare.`);
    return runAndShow(debugging, command, run.cwd);
  });
  // The checkout may lack something that the worktree's setup installed. That is no fault of the worktree.
  const isCheckoutWorse =
    !own.passed && (own.ending !== "exited" || (first.tests?.failed && !own.tests?.failed));
  const signs = failuresOnlyThere(own, first);
  if (isCheckoutWorse || (!own.passed && signs.length === 0)) return undefined;
  // A failure that comes and goes is no difference between the two.
  const again = await runOnTree(debugging, `${name}/again`, workspace.start.tree, command);
  const lasting = failuresOnlyThere(own, again).filter((sign) => signs.includes(sign));
  if (again.passed || (!own.passed && lasting.length === 0)) return undefined;
  const how = own.passed ? "and passes in your checkout" : "otherwise than in your checkout";
  const tests =
    own.tests && lasting.length > 0 && again.tests ? ` Failing only there: ${testList(lasting)}.` : "";
  return `\`${command}\` fails in the run's worktree, ${how}, so the worktree cannot show the bug or verify a fix.${tests} Run it without --worktree, or have commands.setup supply what is missing.\n${commandTranscript(again, SHOWN_CHARACTERS)}`;
}

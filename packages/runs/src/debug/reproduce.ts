import { type CommandResult, executeCommand } from "../project/index.ts";
import { type Case, show } from "./case.ts";
import { runOn } from "./commands.ts";
import type { Reproduction } from "./schema.ts";
import { transcript } from "./wording.ts";

const RUNS = 3;
const LACKS_A_DEPENDENCY =
  /cannot find (module|package)|no module named|not found|no such file|can't open file/i;

function verdictOf(runs: readonly CommandResult[]): Reproduction["verdict"] {
  if (runs.length === 0 || runs.some(({ ending }) => ending === "not-found")) return "not-run";
  if (runs.every(({ passed }) => passed)) return "not-reproduced";
  return runs.some(({ passed }) => passed) ? "flaky" : "reproduced";
}

/** A fresh worktree has no installed dependencies and no new files, so not each failure there is the bug. */
export function verdictAtHead(
  here: CommandResult,
  there: CommandResult,
): "fails-too" | "uncommitted-work" | "unclear" {
  if (there.passed) return "uncommitted-work";
  const lacks = LACKS_A_DEPENDENCY.test(there.output) && !LACKS_A_DEPENDENCY.test(here.output);
  return lacks || there.ending !== here.ending || there.exit_code !== here.exit_code
    ? "unclear"
    : "fails-too";
}

export async function reproduce(debugging: Case, name: string, command: string): Promise<void> {
  const { run, record, workspace, outputs } = debugging;
  const runs: CommandResult[] = [];
  // A command that hangs or floods would only do so again.
  while (runs.length < RUNS && runs.every(({ ending }) => ending === "exited"))
    runs.push(await runOn(debugging, `${name}/${runs.length + 1}`, workspace.start.tree, command));
  const reproduction: Reproduction = { verdict: verdictOf(runs), command, runs };
  debugging.repro = command;
  record.reproduction = reproduction;
  const [failure, pass] = [runs.find(({ passed }) => !passed), runs.find(({ passed }) => passed)];
  const shown = failure ?? pass;
  if (shown) outputs.repro = transcript(shown);
  if (failure && pass) outputs["repro-passing"] = transcript(pass);
  show(debugging);
  const { head, dirty } = workspace.start;
  if (!failure || reproduction.verdict !== "reproduced" || !head || dirty.length === 0) return;
  const result = await run.step(`${name}/at-head`, () => {
    run.say("Running it on the last commit alone, in a throwaway worktree.");
    return workspace.atHead((cwd) => executeCommand(run, command, { cwd }));
  });
  reproduction.at_head = { verdict: verdictAtHead(failure, result), result };
  outputs["repro-at-head"] = transcript(result);
  show(debugging);
}

export const showsBug = (reproduction: Reproduction | undefined): boolean =>
  reproduction?.verdict === "reproduced" || reproduction?.verdict === "flaky";

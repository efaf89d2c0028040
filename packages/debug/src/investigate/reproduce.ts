import type { CommandResult } from "@whytrail/workspace";
import { runAndShow, runOnTree } from "../commands.ts";
import { type DebugContext, showProgress } from "../context.ts";
import type { Reproduction } from "../record/schema.ts";
import { showsFailure } from "../suite/test-names.ts";
import { commandTranscript } from "../text/sentences.ts";
import { verdictAtHead } from "./compare-folders.ts";

const RUNS = 3;

function reproductionVerdict(
  runs: readonly CommandResult[],
  test: string | undefined,
): Reproduction["verdict"] {
  if (runs.length === 0 || runs.some(({ ending }) => ending === "not-found")) return "not-run";
  const failures = runs.filter((result) => showsFailure(result, test)).length;
  return failures === 0 ? "not-reproduced" : failures < runs.length ? "flaky" : "reproduced";
}

/** With `test`, only a failure of that one of the command's tests is the bug. */
export async function reproduce(
  debugging: DebugContext,
  name: string,
  command: string,
  test?: string,
): Promise<void> {
  const { run, record, workspace, outputs } = debugging;
  const runs: CommandResult[] = [];
  // A command that hangs or floods would only do so again.
  while (runs.length < RUNS && runs.every(({ ending }) => ending === "exited"))
    runs.push(await runOnTree(debugging, `${name}/${runs.length + 1}`, workspace.start.tree, command));
  const reproduction: Reproduction = { verdict: reproductionVerdict(runs, test), command, test, runs };
  debugging.repro = command;
  record.reproduction = reproduction;
  const failure = runs.find((result) => showsFailure(result, test));
  const pass = runs.find((result) => !showsFailure(result, test));
  const shown = failure ?? pass;
  if (shown) outputs.repro = commandTranscript(shown);
  if (failure && pass) outputs["repro-passing"] = commandTranscript(pass);
  showProgress(debugging);
  const { head, dirty } = workspace.start;
  if (!failure || reproduction.verdict !== "reproduced" || !head || dirty.length === 0) return;
  const result = await run.step(`${name}/at-head`, () => {
    run.say("Running it on the last commit alone, in a throwaway worktree.");
    return workspace.atHead((cwd) => runAndShow(debugging, command, cwd));
  });
  reproduction.at_head = { verdict: verdictAtHead(failure, result, test), result };
  if (reproduction.at_head.verdict !== "fails-too") outputs["repro-at-head"] = commandTranscript(result);
  showProgress(debugging);
}

export const showsBug = (reproduction: Reproduction | undefined): boolean =>
  reproduction?.verdict === "reproduced" || reproduction?.verdict === "flaky";

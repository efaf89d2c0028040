import { resolve } from "node:path";
import { DEBUG_MODES, type DebugInput, debug, unattendedResult } from "@whytrail/debug";
import { type RunHome, type RunState, startRun } from "@whytrail/engine";
import { createRedactor } from "@whytrail/redact";
import { BadArguments, errorMessage } from "@whytrail/system";
import { type Command, Option } from "commander";
import { examples, workingDir } from "../command.ts";
import { MAX_PIPED_KB, readProblem } from "../debug/problem.ts";
import { reportDebug } from "../debug/report.ts";
import { printJson, tell } from "../output.ts";
import { type BudgetOptions, budgetFromOptions, withBudgetOptions } from "../runs/budget-options.ts";
import { followRun } from "../runs/follow.ts";
import { commandRunHome } from "../runs/home.ts";

interface DebugOptions extends BudgetOptions, Omit<DebugInput, "problem"> {
  json?: boolean;
}

const EXIT_CODES = `
Exit codes:
  0 fixed, or ended as you chose   1 did not finish   2 a wrong call
  3 not fixed   4 flaky or infrastructure   5 fixed, but the push failed`;

export function registerDebug(program: Command): void {
  const command = program
    .command("debug")
    .summary("find a bug's cause, and prove a fix")
    .description(
      "Have an agent trace a bug to its cause and fix it. whytrail itself sees the regression test fail and then pass.",
    )
    .argument(
      "<input...>",
      `an issue, a stack trace, a test's path or a description; "-" reads stdin, and keeps its last ${MAX_PIPED_KB} KB`,
    )
    .option("--repro <command>", "a command that fails while the bug is there")
    .addOption(
      new Option("--mode <mode>", "the unattended two never ask, and print JSON")
        .choices(DEBUG_MODES)
        .default("interactive"),
    )
    .option("--worktree", "work in a separate worktree, so that you can keep working")
    .option("--push", "push the fix without asking; never forced")
    .option("--no-commit", "leave the fix uncommitted")
    .option("--no-pr", "do not offer a pull request")
    .option("--trajectory <file>", "JSON on the checks that have failed again after passing")
    .option("--trust", "run the project's and the agent's commands without approval")
    .option("--agent <name>", "who investigates and fixes")
    .option("--json", "print the result as JSON");
  withBudgetOptions(command)
    .addHelpText("after", EXIT_CODES)
    .addHelpText(
      "after",
      examples(
        'whytrail debug "The total ignores the quantity" --repro "node cart.js"',
        "whytrail debug '#42' --worktree",
        "whytrail debug - --mode pipeline --trust --push < ci.log",
      ),
    )
    .action(runDebug);
}

async function runDebug(words: string[], options: DebugOptions, command: Command): Promise<void> {
  const { mode, push, commit } = options;
  if (words[0] === "-" && words.length > 1) command.error('error: give the input or "-", not both');
  if (push && !commit) command.error("error: --push needs a commit, so it cannot go with --no-commit");
  if (push && mode === "return-to-caller")
    command.error("error: return-to-caller never pushes, so drop --push");
  let ended: { home: RunHome; state: RunState };
  try {
    ended = await startAndFollow(words, options, command);
  } catch (error) {
    // A script reads stdout whatever went wrong.
    if (mode !== "interactive" && !(error instanceof BadArguments)) {
      printJson(
        unattendedResult(mode, { unfinished: { reason: createRedactor().text(errorMessage(error)) } }),
      );
    }
    throw error;
  }
  await reportDebug(ended.home, ended.state, options);
}

async function startAndFollow(words: string[], options: DebugOptions, command: Command) {
  const home = await commandRunHome(command);
  const problem = words[0] === "-" ? await readProblem(home, process.stdin) : words.join(" ");
  const trajectory = options.trajectory && resolve(workingDir(command), options.trajectory);
  const { id } = await startRun(home, debug, { ...options, problem, trajectory }, budgetFromOptions(options));
  tell(`Started ${id}.`);
  return { home, state: await followRun(home, id) };
}

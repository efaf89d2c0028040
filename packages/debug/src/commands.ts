import { join } from "node:path";
import { listIfPresent, type Result, UserError } from "@whytrail/system";
import {
  askToApprove,
  type CommandResult,
  executeCommand,
  type ProjectCommands,
  projectCommands,
  type WantedCommand,
} from "@whytrail/workspace";
import { type DebugContext, type DebugRun, isUnattended } from "./context.ts";
import { commandTranscript } from "./text/sentences.ts";

export function approveCommands(debugRun: DebugRun, requests: WantedCommand[]): Promise<Result> {
  const { run, input } = debugRun;
  return askToApprove(run, requests, { trust: input.trust, unattended: isUnattended(debugRun) });
}

/** The `--repro` command needs no approval, since the user typed it. */
export function approveProjectCommands(
  debugRun: DebugRun,
  { setup, test }: ProjectCommands,
): Promise<Result> {
  const wanted: WantedCommand[] = [];
  if (setup && debugRun.input.worktree)
    wanted.push({ command: setup, purpose: "set up the worktree", from: "project" });
  if (test)
    wanted.push({ command: test, purpose: "run the tests, all or one file of them", from: "project" });
  return approveCommands(debugRun, wanted);
}

const hasDependencies = (root: string): boolean =>
  ["node_modules", ".venv"].some((name) => listIfPresent(join(root, name)).length > 0);

/** The project's commands, without a detected install that would only fetch again what a worktree gets a copy of. */
export async function findCommands({ run, input }: DebugRun): Promise<ProjectCommands> {
  const commands = await projectCommands(run.cwd, run.config);
  const isInstalled = input.worktree && !run.config.commands?.setup && hasDependencies(run.cwd);
  return isInstalled ? { ...commands, setup: undefined } : commands;
}

/** Runs a command, and shows it meanwhile. Not through `showProgress`: a replay skips commands, and must count the same revisions. */
export async function runAndShow(
  { run, record }: DebugRun,
  command: string,
  cwd: string,
): Promise<CommandResult> {
  run.show({ ...record, running: { command, since: new Date().toISOString() } });
  try {
    return await executeCommand(run, command, { cwd });
  } finally {
    run.show(record);
  }
}

/** Not stored as a step, since a worktree that had to be rebuilt needs its setup again. */
export async function runSetupCommand(debugging: DebugContext): Promise<void> {
  const { run, workspace } = debugging;
  const { setup } = debugging.commands;
  if (!setup) return;
  await workspace.setUp(async () => {
    run.say(`Running ${setup}`);
    const result = await runAndShow(debugging, setup, workspace.root);
    if (!result.passed)
      throw new UserError(
        `The worktree could not be set up. Fix the cause and resume, or run without a worktree.\n${commandTranscript(result).slice(-2000)}`,
      );
  });
}

/** A stored step that runs a command while the working folder holds the given git tree. */
export function runOnTree(
  debugging: DebugContext,
  name: string,
  tree: string,
  command: string,
): Promise<CommandResult> {
  const { run, record, workspace } = debugging;
  const work = () => runAndShow(debugging, command, workspace.root);
  // After the first turn, the command or the code that it runs may be an agent's.
  const guarded = record.turns.length > 0 ? () => workspace.keepingPackages(work) : work;
  return run.step(name, async () => {
    run.say(`Running ${command}`);
    const result = await workspace.withTree(tree, guarded);
    if (result.problem) run.say(result.problem);
    return result;
  });
}

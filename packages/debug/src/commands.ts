import { join } from "node:path";
import { listIfPresent, type Result, UserError } from "@whytrail/system";
import {
  approve,
  type CommandResult,
  executeCommand,
  type ProjectCommands,
  projectCommands,
  type WantedCommand,
} from "@whytrail/workspace";
import { type Case, isUnattended, type Opened } from "./case.ts";
import { transcript } from "./wording.ts";

export function approveCommands(opened: Opened, requests: WantedCommand[]): Promise<Result> {
  const { run, input } = opened;
  return approve(run, requests, { trust: input.trust, unattended: isUnattended(opened) });
}

/** `--repro` is not among these, since the user typed it. */
export function approveProject(opened: Opened, { setup, test }: ProjectCommands): Promise<Result> {
  const wanted: WantedCommand[] = [];
  if (setup && opened.input.worktree)
    wanted.push({ command: setup, purpose: "set up the worktree", from: "project" });
  if (test)
    wanted.push({ command: test, purpose: "run the tests, all or one file of them", from: "project" });
  return approveCommands(opened, wanted);
}

const hasDependencies = (root: string): boolean =>
  ["node_modules", ".venv"].some((name) => listIfPresent(join(root, name)).length > 0);

/** The project's commands, without a detected install that would only fetch again what a worktree gets a copy of. */
export async function findCommands({ run, input }: Opened): Promise<ProjectCommands> {
  const commands = await projectCommands(run.cwd, run.config);
  const isInstalled = input.worktree && !run.config.commands?.setup && hasDependencies(run.cwd);
  return isInstalled ? { ...commands, setup: undefined } : commands;
}

/** Runs a command, and shows it meanwhile. It bypasses `show`, whose revisions a replay has to count alike. */
export async function runCommand(
  { run, record }: Opened,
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

/** Not a step: a worktree that had to be rebuilt needs it again. */
export async function setUp(debugging: Case): Promise<void> {
  const { run, workspace } = debugging;
  const { setup } = debugging.commands;
  if (!setup) return;
  await workspace.setUp(async () => {
    run.say(`Running ${setup}`);
    const result = await runCommand(debugging, setup, workspace.root);
    if (!result.passed)
      throw new UserError(
        `The worktree could not be set up. Mend the cause and resume, or run without a worktree.\n${transcript(result).slice(-2000)}`,
      );
  });
}

/** A step that runs a command on a tree. */
export function runOn(debugging: Case, name: string, tree: string, command: string): Promise<CommandResult> {
  const { run, workspace } = debugging;
  return run.step(name, async () => {
    run.say(`Running ${command}`);
    const result = await workspace.withTree(tree, () => runCommand(debugging, command, workspace.root));
    if (result.problem) run.say(result.problem);
    return result;
  });
}

import type { RunHome } from "@whytrail/engine";
import {
  abortWorkflow,
  advance,
  approvePhase,
  findWorkflow,
  type LocatedWorkflow,
  listWorkflows,
  startWorkflow,
  type WorkflowPhase,
  type WorkflowStartOptions,
  type WorkflowStatus,
  waiveGate,
  workflowStatus,
} from "@whytrail/workflow";
import type { Command } from "commander";
import { printJson, tell } from "../output.ts";
import { commandRunHome } from "../runs/home.ts";
import { printWorkflow, printWorkflowList } from "./print.ts";

export interface Options {
  json?: boolean;
  verbose?: boolean;
  phase?: WorkflowPhase;
}

/** Each command gives the workflow as it is afterwards, in one form. */
function report(status: WorkflowStatus, options: Options): void {
  if (options.json) printJson(status);
  else printWorkflow(status, options);
}

function onWorkflow<Given extends Options>(
  act: (home: RunHome, located: LocatedWorkflow, options: Given) => Promise<WorkflowStatus>,
) {
  return async (id: string | undefined, options: Given, command: Command): Promise<void> => {
    const home = await commandRunHome(command);
    report(await act(home, await findWorkflow(home, id), options), options);
  };
}

export async function startCommand(
  words: string[],
  options: Options & Omit<WorkflowStartOptions, "goal">,
  command: Command,
): Promise<void> {
  const home = await commandRunHome(command);
  const started = await startWorkflow(home, { ...options, goal: words.join(" ") });
  for (const note of started.notes) tell(note);
  report(await workflowStatus(home, started), options);
}

export async function listCommand({ json }: Options, command: Command): Promise<void> {
  const all = await listWorkflows(await commandRunHome(command));
  if (json) printJson(all);
  else printWorkflowList(all);
}

export const statusCommand = onWorkflow((home, located) => workflowStatus(home, located));

export const nextPhaseCommand = onWorkflow(async (home, located) => {
  const before = await workflowStatus(home, located);
  // One that has ended has no blockers, and `advance` says why it cannot go on.
  if (before.blockers.length === 0) return workflowStatus(home, await advance(home, located));
  tell(`The workflow cannot leave ${before.phase} yet.`);
  process.exitCode = 1;
  return before;
});

export const approveCommand = onWorkflow(approvePhase);

export const waiveCommand = onWorkflow<Options & { reason: string; gate?: string }>(waiveGate);

export const abortCommand = onWorkflow(abortWorkflow);

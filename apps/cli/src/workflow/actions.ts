import type { RunHome } from "@whytrail/engine";
import {
  abortWorkflow,
  advance,
  approvePhase,
  findWorkflow,
  type Located,
  listWorkflows,
  type Phase,
  type StartOptions,
  startWorkflow,
  type WorkflowStatus,
  waiveGate,
  workflowStatus,
} from "@whytrail/workflow";
import type { Command } from "commander";
import { printJson, tell } from "../output.ts";
import { runHome } from "../runs/home.ts";
import { printList, printWorkflow } from "./print.ts";

export interface Options {
  json?: boolean;
  verbose?: boolean;
  phase?: Phase;
}

/** Each command gives the workflow as it is afterwards, in one form. */
function report(status: WorkflowStatus, options: Options): void {
  if (options.json) printJson(status);
  else printWorkflow(status, options);
}

function onWorkflow<Given extends Options>(
  act: (home: RunHome, located: Located, options: Given) => Promise<WorkflowStatus>,
) {
  return async (id: string | undefined, options: Given, command: Command): Promise<void> => {
    const home = await runHome(command);
    report(await act(home, await findWorkflow(home, id), options), options);
  };
}

export async function start(
  words: string[],
  options: Options & Omit<StartOptions, "goal">,
  command: Command,
): Promise<void> {
  const home = await runHome(command);
  const started = await startWorkflow(home, { ...options, goal: words.join(" ") });
  for (const note of started.notes) tell(note);
  report(await workflowStatus(home, started), options);
}

export async function list({ json }: Options, command: Command): Promise<void> {
  const all = await listWorkflows(await runHome(command));
  if (json) printJson(all);
  else printList(all);
}

export const status = onWorkflow((home, located) => workflowStatus(home, located));

export const next = onWorkflow(async (home, located) => {
  const before = await workflowStatus(home, located);
  // One that has ended has no blockers, and `advance` says why it cannot go on.
  if (before.blockers.length === 0) return workflowStatus(home, await advance(home, located));
  tell(`The workflow cannot leave ${before.phase} yet.`);
  process.exitCode = 1;
  return before;
});

export const approve = onWorkflow(approvePhase);

export const waive = onWorkflow<Options & { reason: string; gate?: string }>(waiveGate);

export const abort = onWorkflow(abortWorkflow);

import type { RunHome, RunState } from "@whytrail/engine";
import {
  findWorkflow,
  type GateOptions,
  type gateWorkflow,
  isCleared,
  workflowInputSchema,
  workflowResultSchema,
  workflowStatus,
} from "@whytrail/workflow";
import type { Command } from "commander";
import { printJson, tell } from "../output.ts";
import { type BudgetOptions, budgetFromOptions } from "../runs/budget-options.ts";
import { followRun } from "../runs/follow.ts";
import { commandRunHome } from "../runs/home.ts";
import { printWorkflow } from "./print.ts";

type Options = Omit<GateOptions, "budget"> & BudgetOptions & { json?: boolean | undefined };

/** The action of `gate` or `run`, which starts or resumes a run and follows it. */
export function launchAndFollow(launch: typeof gateWorkflow) {
  return async (id: string | undefined, options: Options, command: Command): Promise<void> => {
    const home = await commandRunHome(command);
    const run = await launch(home, await findWorkflow(home, id), {
      ...options,
      budget: budgetFromOptions(options),
    });
    tell(`Following ${run.id}.`);
    await reportWorkflowRun(home, await followRun(home, run.id), options);
  };
}

/** Prints the workflow as the run left it. A pause for approval exits with 0 for `run`, and with 1 for `gate`. */
export async function reportWorkflowRun(
  home: RunHome,
  run: RunState,
  { json }: Pick<Options, "json">,
): Promise<void> {
  const { workflow, action } = workflowInputSchema.parse(run.input);
  const result = run.status === "finished" ? workflowResultSchema.parse(run.result) : null;
  const status = await workflowStatus(home, await findWorkflow(home, workflow));
  if (json) printJson({ ...status, result });
  else printWorkflow(status, { ending: result?.reason });
  const chain = status.phases.find(({ name }) => name === result?.phase);
  const endedWell =
    action === "gate"
      ? result?.outcome === "passed" && chain && isCleared(chain)
      : result && result.outcome !== "blocked";
  if (!endedWell) process.exitCode = 1;
}

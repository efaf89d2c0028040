import {
  type Budget,
  canCancel,
  cancelRun,
  chooseTurnAgent,
  loadRunConfig,
  type RunHome,
  type RunState,
  repoRunHome,
  requireAgents,
  resumeRun,
  startRun,
} from "@whytrail/engine";
import { BadArguments, UserError } from "@whytrail/system";
import { whyOffBranch } from "../publish/files.ts";
import { type WorkflowInput, workflowInputSchema } from "../run-schema.ts";
import type { WorkflowPhase } from "../schema.ts";
import { chainOf } from "../state/chain-config.ts";
import { isIgnored } from "../state/files.ts";
import { busyReason, workflowRuns } from "../state/runs.ts";
import { reopen, requireOpen } from "../state/store.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { workflowKind } from "./kind.ts";
import { mayResume } from "./resumable.ts";

export interface RunOptions {
  trust?: boolean | undefined;
  concurrency?: number | undefined;
  /** Plays every role. */
  agent?: string | undefined;
  budget?: Budget | undefined;
}

export interface GateOptions extends RunOptions {
  /** An earlier phase to judge again. The default is the current one. */
  phase?: WorkflowPhase | undefined;
  /** Lets agents mend what the gates find. */
  fix?: boolean | undefined;
}

/** Starts the run that judges a phase's chain, or resumes the one that was interrupted. */
export function gateWorkflow(
  home: RunHome,
  located: LocatedWorkflow,
  options: GateOptions = {},
): Promise<RunState> {
  const { trust, concurrency, agent, phase, fix, budget } = options;
  return launch(home, located, { action: "gate", trust, concurrency, agent, phase, fix }, budget);
}

/** Starts or resumes the run in which agents do the work. */
export function runWorkflow(
  home: RunHome,
  located: LocatedWorkflow,
  options: RunOptions = {},
): Promise<RunState> {
  const { trust, concurrency, agent, budget } = options;
  return launch(home, located, { action: "run", trust, concurrency, agent }, budget);
}

async function launch(
  outer: RunHome,
  stale: LocatedWorkflow,
  given: GateOptions & Pick<WorkflowInput, "action">,
  budget: Budget | undefined,
): Promise<RunState> {
  const located = reopen(stale);
  const { workflow, repo } = located;
  const home = repoRunHome(repo, outer.launch, outer.env);
  const { data: input, error } = workflowInputSchema.safeParse({ ...given, workflow: workflow.id });
  if (error) throw new BadArguments(error.issues.map(({ message }) => message).join(" "));
  const runs = workflowRuns(home, workflow.id);
  const busy = runs.find(({ status }) => status === "running");
  if (busy) throw new UserError(busyReason(busy));
  // An uncommitted workflow follows a switch of branch, and agents would write on the wrong one.
  const offBranch =
    (input.action === "run" || input.fix) && !workflow.manual && (await whyOffBranch(located));
  if (offBranch && workflow.status === "active") throw new UserError(offBranch);
  const [last] = runs;
  if (last?.cwd === home.cwd && mayResume(home, located, last, given)) {
    return last.status === "waiting" ? last : resumeRun(home, last.id, budget);
  }
  requireOpen(workflow, input.phase);
  await requireRunnable(home, located, input);
  // Cancelling unfinished runs frees the checkout and deletes their copies. Their work is in the workflow's folder.
  for (const { id } of runs.filter(canCancel)) await cancelRun(home, id);
  return startRun(home, workflowKind, input, budget);
}

async function requireRunnable(
  home: RunHome,
  { workflow, repo, folder }: LocatedWorkflow,
  input: WorkflowInput,
): Promise<void> {
  const { config, roster } = loadRunConfig(home);
  chainOf(config, input.phase ?? workflow.phase);
  const writes = input.action === "run" || input.fix;
  if (workflow.manual && writes) {
    throw new UserError(
      `Workflow ${workflow.id} is manual, so no agent works on it. Do the work yourself, then run \`whytrail workflow gate\`, \`approve\` and \`next\`.`,
    );
  }
  if (workflow.manual) return;
  requireAgents(home, [input.agent]);
  if (!writes) return;
  chooseTurnAgent(roster, input.agent, "write");
  if (await isIgnored({ repo, folder })) {
    throw new UserError(`Git ignores ${folder}, so agents cannot write there. Take it out of .gitignore.`);
  }
}

import type { Run } from "@whytrail/engine";
import { AgentCopies, askToApprove, executeCommand, projectCommands } from "@whytrail/workspace";
import type { Work } from "../gate.ts";
import type { WorkflowInput } from "../run-schema.ts";
import type { WorkflowProgress } from "../schema.ts";
import { editCheckout } from "./edit.ts";
import { readCodeChanges, readOwnFile } from "./read.ts";
import type { RunShared, WorkScope } from "./scope.ts";
import { createSlots } from "./slots.ts";
import { askAgent } from "./turn.ts";

/** Call it once each time that the run starts or resumes. */
export async function openRunShared(
  run: Run,
  { trust, concurrency, agent, fix }: WorkflowInput,
): Promise<RunShared> {
  const copies = await AgentCopies.open(run);
  const terms = { trust, agent, mayRewrite: fix };
  return {
    run,
    copies,
    ...terms,
    slots: createSlots(concurrency),
    approved: new Set(),
    refusals: [],
    briefings: new Map(),
    reviews: new Map(),
    checked: new Set(),
    changes: new Map(),
  };
}

export function createWork(scope: WorkScope): Work {
  const { run, located, phase, prefix, approved } = scope;
  const { workflow, folder } = located;
  const full = (name: string): string => `${prefix}/${name}`;
  const reviews = scope.reviews.get(phase) ?? { suggested: [] };
  scope.reviews.set(phase, reviews);
  return {
    run,
    reviews,
    workflow,
    phase,
    folder,
    hasAgents: !workflow.manual,
    mayFix: scope.mayFix && !workflow.manual,
    objections: scope.objections,
    within: (name) => createWork({ ...scope, prefix: full(name) }),
    step: (name, work) => run.step(full(name), work),
    read: (name, file) => run.step(full(name), () => readOwnFile(scope, file)),
    // The diff is redacted already, and the paths have to stay paths.
    changes: (name) => run.step(full(name), () => readCodeChanges(scope), { verbatim: true }),
    ask: (name, ask) => askAgent(scope, full(name), ask),
    edit: (name, edits) => editCheckout(scope, full(name), edits),
    async approve(commands) {
      const own = Object.values(await projectCommands(run.cwd, run.config));
      const wanted = commands.map((one) => {
        const from = workflow.manual || own.includes(one.command) ? "project" : "model";
        return { ...one, from } as const;
      });
      const answer = await askToApprove(run, wanted, { trust: scope.trust });
      if (answer.ok) for (const { command } of commands) approved.add(command);
      else scope.refusals.push(answer.reason);
      return answer;
    },
    command: (name, command) =>
      run.step(full(name), () => {
        if (!approved.has(command)) throw new Error(`The command of ${full(name)} was never approved.`);
        return scope.slots(() => {
          run.signal.throwIfAborted();
          return executeCommand(run, command, { cwd: run.cwd });
        });
      }),
    show: ({ reason, findings, rounds }) =>
      run.show({
        workflow: workflow.id,
        phase,
        ...scope.activity,
        ...{ reason, findings, rounds },
      } satisfies WorkflowProgress),
  };
}

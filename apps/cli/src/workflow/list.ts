import type { Blocker, WorkflowList, WorkflowStatus } from "@whytrail/runs/workflow/state";
import { paint, print, tell } from "../output.ts";
import { oneLine } from "./one-line.ts";
import { blockerText, damageText, standing } from "./wording.ts";

const NO_WORKFLOW = 'There is no workflow. To begin one: whytrail workflow start "<goal>"';

export function printList({ workflows, damaged }: WorkflowList): void {
  for (const damage of damaged) tell(oneLine(damageText(damage)));
  if (workflows.length + damaged.length === 0) print(NO_WORKFLOW);
  for (const [at, status] of workflows.entries()) {
    const { id, goal, blockers, next_command } = status;
    // A failure says more than a gate that has not run.
    const telling = blockers.filter((one) => stateOf(status, one) !== "pending");
    print(`${at > 0 ? "\n" : ""}${paint("bold", id)}  ${standing(status)}`);
    const lines = [
      goal,
      ...[...telling, ...blockers].slice(0, 1).map(blockerText),
      next_command && `Next: ${next_command}`,
    ];
    for (const line of lines) if (line) print(`  ${oneLine(line)}`);
  }
}

function stateOf({ phases }: WorkflowStatus, { phase, gate, action }: Blocker): string | undefined {
  if (!gate) return action === "approve" ? "pending" : undefined;
  return phases.find(({ name }) => name === phase)?.gates.find(({ name }) => name === gate)?.state;
}

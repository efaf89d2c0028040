import type { WorkflowList } from "@whytrail/workflow";
import { paint, print, tell } from "../output.ts";
import { oneLine } from "./one-line.ts";
import { blockerText, damageText, standing } from "./wording.ts";

const NO_WORKFLOW = 'There is no workflow. To begin one: whytrail workflow start "<goal>"';

export function printList({ workflows, damaged }: WorkflowList): void {
  for (const damage of damaged) tell(oneLine(damageText(damage)));
  if (workflows.length + damaged.length === 0) print(NO_WORKFLOW);
  for (const [at, status] of workflows.entries()) {
    const { id, goal, lead, next_command } = status;
    print(`${at > 0 ? "\n" : ""}${paint("bold", id)}  ${standing(status)}`);
    const lines = [goal, lead && blockerText(lead), next_command && `Next: ${next_command}`];
    for (const line of lines) if (line) print(`  ${oneLine(line)}`);
  }
}

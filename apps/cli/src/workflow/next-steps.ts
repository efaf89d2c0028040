import type { WorkflowRun, WorkflowStatus } from "@whytrail/workflow";
import { paint, printable } from "../output.ts";
import { questionText } from "../runs/next-step.ts";
import { printableLine } from "./one-line.ts";
import { damageText, lastRunStop, workflowStateText } from "./wording.ts";

const next = (command: string): string => `Next: ${paint("bold", command)}`;

/** How every output ends: what is in the way, and the command that goes on. */
export function nextSteps(status: WorkflowStatus): string[] {
  const { id, run, blockers, next_command } = status;
  const unsaid = status.damaged.filter(({ problem }) => !blockers.some(({ reason }) => reason === problem));
  const damage = unsaid.map(damageText).map(printableLine);
  if (status.status === "aborted")
    return [...damage, "The workflow is aborted. Its files and its branch are kept."];
  if (run?.status === "waiting" && run.question)
    return [`Blocked: run ${run.id} has a question.\n`, printable(questionText(run.id, run.question))];
  if (run?.status === "running") {
    const doing = printableLine(`Run ${run.id} is at work${run.doing ? `: ${run.doing}` : "."}`);
    return [...damage, doing, next(`whytrail runs show ${run.id} --follow`)];
  }
  if (status.status === "done") {
    // A run marks its workflow done before it commits and pushes that.
    const unfinished =
      run?.status === "interrupted" && !status.manual
        ? [...whyStopped(run), next(`whytrail workflow run ${id}`)]
        : [];
    return [...damage, `The workflow is ${workflowStateText(status)}. Merging is up to you.`, ...unfinished];
  }
  // A failed run is named below.
  const obstacles = [...(run?.error ? [] : lastRunStop(status)), ...blockers];
  const reasons = [...new Set(obstacles.map(({ reason }) => printableLine(reason)))];
  return [
    ...damage,
    ...(run ? whyStopped(run) : []),
    ...(reasons.length > 0
      ? ["Blocked:", ...reasons.map((reason) => `  ${reason}`)]
      : ["Nothing blocks it."]),
    ...thingsToDoFirst(status).map(printableLine),
    next(next_command ?? `whytrail workflow status ${id}`),
  ];
}

function whyStopped({ id, status, error }: WorkflowRun): string[] {
  if (status === "interrupted") return [`Run ${id} was interrupted. Its finished steps are kept.`];
  if (status === "finished" || status === "cancelled") return [];
  return [printableLine(`Run ${id} ${status === "failed" ? "failed" : "ran out of budget"}. ${error ?? ""}`)];
}

/** What a person has to do before the next command is of any use. */
function thingsToDoFirst({ blockers, phases, manual, folder, worktree }: WorkflowStatus): string[] {
  const [first] = blockers;
  const phase = phases.find(({ name }) => name === first?.phase);
  if (!first || !phase) return [];
  if (first.action === "repair") return ["First repair that file."];
  const inFolder = (files: string) => `${files} in ${worktree ? `${worktree}/` : ""}${folder}`;
  const files = phase.deliverables.length > 0 && inFolder(phase.deliverables.join(", "));
  if (first.action === "approve") return [`First read ${files || "the changes"}.`];
  if (!manual) return [];
  if (phase.state === "failed") return ["First mend what the gate found."];
  if (phase.gates.some(({ state }) => state !== "pending") || phase.name === "test") return [];
  return [`First write ${files || `the code for the tasks of ${inFolder("plan.md")}`}.`];
}

import type { WorkflowStatus } from "@whytrail/workflow";
import { StepMark, stepLabel } from "@/components/run/step-mark.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import { dayLabel } from "@/lib/format.ts";
import { workflowHref } from "@/lib/routes.ts";
import { workflowTitle } from "@/lib/workflows/title.ts";
import { PHASE_NAMES, phaseStepState, WorkflowBadge } from "../../_components/states.tsx";

export function WorkflowRow({ workflow }: { workflow: WorkflowStatus }) {
  const { id, goal, phase, phases, manual, worktree, branch, created_at, status, lead, run } = workflow;
  const facts = [
    PHASE_NAMES[phase],
    manual && "manual",
    worktree && "in a worktree",
    branch,
    dayLabel(created_at),
  ];
  const doing = run?.status === "waiting" ? run.question?.text : run?.status === "running" && run.doing;
  const why = status === "active" && (doing || lead?.reason);
  return (
    <Link
      href={workflowHref(id)}
      data-row
      className="flex gap-x-5 gap-y-2 rounded-[7px] px-4 py-3 -outline-offset-1 hover:bg-muted max-sm:flex-col"
    >
      <span className="mr-auto min-w-0 space-y-0.5">
        <span className="line-clamp-2 font-medium">
          <Text>{workflowTitle(goal)}</Text>
        </span>
        {why && (
          <span className="line-clamp-2 text-soft">
            <Text>{why}</Text>
          </span>
        )}
        <span className="block text-faint text-xs">{facts.filter(Boolean).join(" · ")}</span>
      </span>
      <span className="flex shrink-0 items-center justify-between gap-2 sm:flex-col-reverse sm:items-end sm:justify-end">
        <span className="flex items-center">
          {phases.map((one, at) => {
            const state = phaseStepState(one, workflow);
            const label = `${PHASE_NAMES[one.name]}: ${stepLabel(state)}`;
            return (
              <span key={one.name} title={label} className="flex items-center">
                {at > 0 && <span className="h-px w-2 bg-line-strong" />}
                <StepMark state={state}>{at + 1}</StepMark>
                <span className="sr-only">{label}. </span>
              </span>
            );
          })}
        </span>
        <WorkflowBadge workflow={workflow} />
      </span>
    </Link>
  );
}

import { canCancel } from "@whytrail/engine";
import { counted } from "@whytrail/system/wording";
import { isCleared, type PhaseStatus, type WorkflowStatus } from "@whytrail/workflow";
import { Suspense } from "react";
import { FactList } from "@/components/run/facts.tsx";
import { type Step, Stepper } from "@/components/run/stepper.tsx";
import { WholeTopic } from "@/components/run/topic.tsx";
import { BackLink } from "@/components/ui/back-link.tsx";
import { Loading } from "@/components/ui/loading.tsx";
import { Page, PageSection } from "@/components/ui/page.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { costLabel, momentLabel } from "@/lib/format.ts";
import { workflowHref } from "@/lib/routes.ts";
import { lacksApproval, offeredActions } from "@/lib/workflows/offers.ts";
import type { WorkflowView } from "@/lib/workflows/read.ts";
import { workflowTitle } from "@/lib/workflows/title.ts";
import { Damaged } from "../../_components/damaged.tsx";
import { PHASE_NAMES, phaseStepState, WorkflowBadge } from "../../_components/states.tsx";
import { Actions } from "./actions.tsx";
import { WorkflowDiff } from "./changes.tsx";
import { Deliverables, DraftedDecisions } from "./deliverables.tsx";
import { Gates } from "./gates.tsx";
import { LiveRun } from "./live-run.tsx";
import { PullRequest } from "./pull-request.tsx";
import { TestCases } from "./test-cases.tsx";
import { WhatIsNext } from "./what-is-next.tsx";

export function WorkflowDetail({
  located,
  workflow,
  shown,
  content: { value: content, reason },
  run,
  ended,
}: WorkflowView) {
  const phase = workflow.phases.find(({ name }) => name === shown);
  if (!phase) return null;
  const title = workflowTitle(workflow.goal);
  const offers = offeredActions(workflow, phase);
  const steps = workflow.phases.map(
    (one): Step => ({
      name: PHASE_NAMES[one.name],
      state: phaseStepState(one, workflow),
      outcome: tally(one, workflow),
      isCurrent: one.name === workflow.phase && workflow.status === "active",
      link: {
        href: workflowHref(workflow.id, one.name === workflow.phase ? undefined : one.name),
        isShown: one === phase,
      },
    }),
  );
  const cost = run && run.usage.cost_usd !== null ? `, ${costLabel(run.usage.cost_usd)}` : "";
  return (
    <Page>
      <div className="flex flex-wrap items-center gap-2">
        <BackLink href="/workflows" label="Workflows" />
        <Actions workflow={workflow} phase={shown} offers={offers} seen={content?.seen} />
      </div>
      <div className="mt-3 mb-4 flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <h1 className="font-semibold text-xl tracking-tight">
          <Text>{title}</Text>
        </h1>
        <span role="status" aria-label="Status of the workflow" className="flex">
          <WorkflowBadge workflow={workflow} />
        </span>
      </div>
      <FactList
        copied={["Branch", "Worktree"]}
        facts={{
          "Written by": workflow.manual ? "You (manual)" : "Agents",
          Branch: workflow.branch ?? undefined,
          Started: momentLabel(workflow.created_at),
          "Last run":
            run && !canCancel(run) && run.usage.calls > 0
              ? counted(run.usage.calls, "call") + cost
              : undefined,
          Worktree: workflow.worktree ?? undefined,
        }}
      />
      <div className="mt-5 space-y-3">
        <WholeTopic topic={workflow.goal} title={title} label="The whole goal" />
        <div className="rounded-lg border bg-raised p-4 shadow-xs">
          <Stepper steps={steps} />
        </div>
        <Damaged damaged={workflow.damaged} />
        {run && canCancel(run) && <LiveRun run={run} doing={workflow.run?.doing ?? null} />}
        <WhatIsNext workflow={workflow} shown={shown} ended={ended} />
        {reason && <ProblemAlert title="This phase's files cannot be shown" message={reason} />}
      </div>
      {content?.evidence && <PullRequest evidence={content.evidence} />}
      <Gates workflow={workflow} phase={phase} seen={offers.waive ? content?.seen : undefined} />
      {content?.tests && <TestCases {...content.tests} />}
      {content && <DraftedDecisions text={content.decisions} />}
      {content && <Deliverables files={content.deliverables} folder={workflow.folder} />}
      {content && (shown === "dev" || shown === "pr") && workflow.status === "active" && (
        <Suspense
          fallback={
            <PageSection title="Changes">
              <Loading label="Reading the changes." rows={1} />
            </PageSection>
          }
        >
          <WorkflowDiff located={located} seen={content.seen} />
        </Suspense>
      )}
    </Page>
  );
}

/** Such as "1 passed, 1 stale". Nothing before any gate has run. */
function tally(phase: PhaseStatus, workflow: WorkflowStatus): string | undefined {
  const states = phase.gates.map(({ state, approved }) =>
    approved && state === "passed" ? "approved" : state,
  );
  if (states.every((state) => state === "pending")) return undefined;
  const parts = [...new Set(states)].map(
    (state) => `${states.filter((one) => one === state).length} ${state}`,
  );
  const isDue = workflow.status === "active" && lacksApproval(workflow, phase) && isCleared(phase);
  return parts.join(", ") + (isDue ? "; not approved" : "");
}

import {
  type ContentDigests,
  WORKFLOW_PHASES,
  type WorkflowPhase,
  type WorkflowStatus,
} from "@whytrail/workflow";
import { ArrowRight, Ban, Bot, Check, ShieldCheck } from "lucide-react";
import { ActionButton, DialogButton } from "@/components/ui/action-button.tsx";
import type { OfferedActions } from "@/lib/workflows/offers.ts";
import { PHASE_NAMES } from "../../_components/states.tsx";
import { abortAction, advanceAction, approveAction, gateAction, runAction } from "../../actions.ts";
import { ShownContentField } from "./shown-content-field.tsx";

const APPROVALS: Record<WorkflowPhase, [string, string]> = {
  spec: ["the spec", ""],
  plan: ["the plan", ""],
  dev: ["the code", ""],
  test: ["the tests", ""],
  pr: ["the pull request", " A run may then push the branch and open the pull request. It never merges."],
};

interface Props {
  workflow: WorkflowStatus;
  /** The one on show. */
  phase: WorkflowPhase;
  offers: OfferedActions;
  seen: ContentDigests | undefined;
}

export function Actions({ workflow: { id, manual }, phase, offers, seen }: Props) {
  const variant = (action: OfferedActions["first"]) => (offers.first === action ? "primary" : "outline");
  const next = WORKFLOW_PHASES[WORKFLOW_PHASES.indexOf(phase) + 1];
  const [what, then] = APPROVALS[phase];
  return (
    <>
      {offers.abort && (
        <DialogButton
          action={abortAction.bind(null, id)}
          title="Abort this workflow?"
          hint="Its agents and commands are stopped, and it cannot be taken up again. Its files, branch and worktree stay."
          submit="Abort the workflow"
        >
          <Ban /> Abort
        </DialogButton>
      )}
      {offers.gate && (
        <ActionButton variant={variant("gate")} action={gateAction.bind(null, id, phase)}>
          <ShieldCheck /> Run gate
        </ActionButton>
      )}
      {offers.run && (
        <ActionButton variant={variant("run")} action={runAction.bind(null, id)}>
          <Bot /> Run with agents
        </ActionButton>
      )}
      {offers.approve && seen && (
        <DialogButton
          variant={variant("approve")}
          action={approveAction.bind(null, id)}
          title={`Approve ${what}?`}
          hint={`Your approval covers what this page shows, and goes stale when that changes.${manual && phase !== "pr" ? " It stands in for the reviews." : ""}${then}`}
          submit={`Approve ${what}`}
          fields={<ShownContentField phase={phase} seen={seen} />}
        >
          <Check /> Approve
        </DialogButton>
      )}
      {offers.advance && (
        <ActionButton variant={variant("advance")} action={advanceAction.bind(null, id, phase)}>
          <ArrowRight /> {next ? `Advance to ${PHASE_NAMES[next]}` : "Finish"}
        </ActionButton>
      )}
    </>
  );
}

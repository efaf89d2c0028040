import type {
  ApprovalStatus,
  ContentDigests,
  GateStatus,
  PhaseStatus,
  WorkflowStatus,
} from "@whytrail/workflow";
import type { ReactNode } from "react";
import { StepMark, type StepState } from "@/components/run/step-mark.tsx";
import { DialogButton } from "@/components/ui/action-button.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { Textarea } from "@/components/ui/field.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { momentLabel } from "@/lib/format.ts";
import { approvalOf } from "@/lib/workflows/offers.ts";
import { GATE_STATES, PHASE_NAMES } from "../../_components/states.tsx";
import { waiveAction } from "../../actions.ts";
import { GateFindings } from "./findings.tsx";
import { RoundsChart } from "./rounds-chart.tsx";
import { ShownContentField } from "./shown-content-field.tsx";

interface Look {
  label: string;
  tone: Tone;
  step: StepState;
}

const APPROVALS: Record<ApprovalStatus["state"], Look & { reason: string }> = {
  pending: { ...GATE_STATES.pending, reason: "Nobody has approved this phase yet." },
  approved: { ...GATE_STATES.passed, label: "Approved", reason: "" },
  stale: { ...GATE_STATES.stale, reason: "The content has changed since it was approved." },
};

interface Props {
  workflow: WorkflowStatus;
  phase: PhaseStatus;
  /** Of the content on show. Without it, nothing can be waived. */
  seen: ContentDigests | undefined;
}

export function Gates({ workflow, phase, seen }: Props) {
  const approval = approvalOf(workflow, phase);
  return (
    <PageSection title={`${PHASE_NAMES[phase.name]} gates`}>
      <ol aria-label="Gates" className="divide-y rounded-lg border bg-raised">
        {phase.gates.map((gate, at) => (
          <Row
            key={gate.name}
            {...gate}
            place={at + 1}
            look={gate.approved && gate.state === "passed" ? APPROVALS.approved : GATE_STATES[gate.state]}
            action={
              seen &&
              ["pending", "failed", "stale"].includes(gate.state) && (
                <Waive id={workflow.id} phase={phase} gate={gate} seen={seen} />
              )
            }
          >
            <div className="mt-3 flex gap-x-6 gap-y-3 empty:hidden max-lg:flex-col sm:pl-9">
              {gate.rounds.some(({ failures }) => failures > 0) && <RoundsChart rounds={gate.rounds} />}
              {addsToReason(gate) && <GateFindings findings={gate.findings} />}
            </div>
          </Row>
        ))}
        {approval && (
          <Row
            title="Approval"
            {...approval}
            place={phase.gates.length + 1}
            look={APPROVALS[approval.state]}
            reason={APPROVALS[approval.state].reason}
          />
        )}
      </ol>
    </PageSection>
  );
}

/** A lone finding that names no file is often the gate's reason, word for word. */
function addsToReason({ findings, reason }: GateStatus): boolean {
  return findings.length > 1 || findings.some(({ file, text }) => file || !reason?.includes(text));
}

interface RowProps extends Pick<GateStatus, "title" | "reason" | "at" | "by"> {
  place: number;
  look: Look;
  action?: ReactNode;
  children?: ReactNode;
}

function Row({ title, reason, at, by, place, look, action, children }: RowProps) {
  const facts = [by.length > 0 && `by ${by.join(", ")}`, at && momentLabel(at)];
  return (
    <li aria-label={title} className="px-4 py-3">
      <div className="flex items-start gap-3">
        <StepMark state={look.step}>{place}</StepMark>
        <div className="min-w-0 flex-1">
          <div className="flex min-h-6 flex-wrap items-center gap-x-2">
            <h3 className="font-medium">{title}</h3>
            <Badge tone={look.tone}>{look.label}</Badge>
            <span className="text-faint text-xs">{facts.filter(Boolean).join(" · ")}</span>
          </div>
          {reason && (
            <p className="mt-0.5 whitespace-pre-wrap text-soft">
              <Text>{reason}</Text>
            </p>
          )}
        </div>
        {action && <div className="-my-1 -mr-2">{action}</div>}
      </div>
      {children}
    </li>
  );
}

function Waive({
  id,
  phase,
  gate,
  seen,
}: {
  id: string;
  phase: PhaseStatus;
  gate: GateStatus;
  seen: ContentDigests;
}) {
  return (
    <DialogButton
      action={waiveAction.bind(null, id, gate.name)}
      variant="ghost"
      title={`Waive “${gate.title}”?`}
      hint="It shows as waived, never as passed, with your name and reason. It holds until the content changes."
      submit="Waive the gate"
      fields={
        <>
          <ShownContentField phase={phase.name} seen={seen} />
          <Textarea label="Reason" name="reason" required />
        </>
      }
    >
      Waive<span className="sr-only"> {gate.title}</span>
    </DialogButton>
  );
}

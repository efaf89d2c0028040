import type { WorkflowPhase, WorkflowResult, WorkflowStatus } from "@whytrail/workflow";
import { ArrowRight, Ban, CircleDot, CircleHelp, Flag, OctagonAlert } from "lucide-react";
import type { ComponentProps } from "react";
import { Notice } from "@/components/run/notice.tsx";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Text } from "@/components/ui/text.tsx";
import { workflowHref } from "@/lib/routes.ts";
import { PHASE_NAMES } from "../../_components/states.tsx";

const SAID_ABOVE = "Nothing is pushed until you approve. ";

interface Props {
  workflow: WorkflowStatus;
  shown: WorkflowPhase;
  /** How the last run came out. Its reason is stored as one text, so what the page has said is cut from that. */
  ended: WorkflowResult | undefined;
}

/** Shows nothing for a live run or a damaged file, which have their own panels. */
export function WhatIsNext({ workflow, shown, ended }: Props) {
  const { id, status, phase, blockers, lead: first, next_command } = workflow;
  if (status === "aborted") {
    return (
      <Notice tone="neutral" icon={Ban} title="The workflow was aborted">
        Its files and its branch are kept.
      </Notice>
    );
  }
  if (status === "done") {
    return (
      <Notice tone="neutral" icon={Flag} title="The workflow is done">
        <Text>
          {(ended?.outcome === "done" && ended.reason.replace("The workflow is done. ", "")) ||
            "Merging is up to you."}
        </Text>
      </Notice>
    );
  }
  if (first?.action === "wait" || first?.action === "repair") return null;
  const at = first?.phase ?? phase;
  const isStopped = first?.action === "gate" && !first.gate;
  // Before publishing, only the run tells what would stay out of the push.
  const isUnexplained = first?.action === "approve" && at === "pr" && ended?.outcome === "needs-approval";
  const reasons = isStopped
    ? [first]
    : blockers.filter((one) => one.phase === at && one.action === first?.action);
  return (
    <Notice {...noticeLook(workflow, at)}>
      <ul>
        {reasons.map(({ gate, reason }) => (
          <li key={gate ?? ""} className={isStopped ? undefined : "line-clamp-3"}>
            <Text>{reason}</Text>
          </li>
        ))}
      </ul>
      {isUnexplained && ended?.phase === at && (
        <p className="mt-1.5 whitespace-pre-line text-ink">
          <span className="font-medium">From the last run:</span>{" "}
          <Text>{ended.reason.replaceAll(`${workflow.folder}/`, "").replace(SAID_ABOVE, "")}</Text>
        </p>
      )}
      {at !== shown && (
        <Link
          href={workflowHref(id, at === phase ? undefined : at)}
          scroll={false}
          className="mt-1.5 block w-fit font-medium text-ink underline"
        >
          Show the {PHASE_NAMES[at].toLowerCase()} phase
        </Link>
      )}
      {next_command && (
        <p className="mt-1.5 flex items-start gap-1 text-xs leading-5 max-sm:hidden">
          <span>
            In a terminal: <code>{next_command}</code>
          </span>
          <CopyButton label="Copy the command" text={next_command} />
        </p>
      )}
    </Notice>
  );
}

const stateOf = ({ phases }: WorkflowStatus, at: WorkflowPhase) =>
  phases.find(({ name }) => name === at)?.state;

function noticeLook(workflow: WorkflowStatus, at: WorkflowPhase): ComponentProps<typeof Notice> {
  const first = workflow.lead;
  const state = first?.action === "gate" && !first.gate ? "failed" : stateOf(workflow, at);
  if (!first) return { tone: "accent", icon: ArrowRight, title: "Nothing is in the way" };
  if (state === "failed" || state === "stale") {
    return {
      tone: state === "failed" ? "bad" : "warn",
      icon: OctagonAlert,
      title: `Blocked in ${PHASE_NAMES[at]}`,
    };
  }
  if (first.action === "approve") return { tone: "accent", icon: CircleHelp, title: "Read it, then approve" };
  return { tone: "neutral", icon: CircleDot, title: `Still to do in ${PHASE_NAMES[at]}` };
}

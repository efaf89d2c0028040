import { canCancel, canResume, type RunState } from "@whytrail/engine";
import { CircleStop, Download, Play } from "lucide-react";
import type { ReactNode } from "react";
import { exportHref } from "@/lib/routes.ts";
import { cancelRunAction, resumeRunAction } from "@/lib/runs/actions.ts";
import { toRunUpdate } from "@/lib/runs/run-update.ts";
import { ActionButton, DialogButton } from "../ui/action-button.tsx";
import { BackLink } from "../ui/back-link.tsx";
import { buttonClass } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { Text } from "../ui/text.tsx";
import { type LabelledFacts, RunFacts } from "./facts.tsx";
import { RecordButton } from "./record-button.tsx";
import { RunStream } from "./run-stream.tsx";
import { RunStatusBadge } from "./status-badge.tsx";
import { RunStatusNotices } from "./status-notices.tsx";

interface Props {
  run: RunState;
  back: { href: string; label: string };
  facts?: LabelledFacts;
  /** The kind's own buttons. */
  actions?: ReactNode;
  /** The kind's own `Notice`s, such as its verdict. */
  notices?: ReactNode;
  /** The label of the button that records a finished run. Without one there is no button. */
  record?: string | undefined;
  /** For a question whose detail repeats what `children` show. */
  foldDetail?: boolean;
  children: ReactNode;
}

const AFTER_CANCEL: Record<string, string> = {
  review: "you can still continue or end it",
  debate: "it cannot be resumed, though a debate that you continued keeps a result",
};

/** The frame of any run's page. It follows the run, so `children` can be drawn on the server. */
export function RunPage({ run, back, facts, actions, notices, record, foldDetail, children }: Props) {
  const { id, status } = run;
  return (
    <RunStream key={id} id={id} revision={toRunUpdate(run).revision}>
      <Page>
        <div className="flex flex-wrap items-center gap-2">
          <BackLink {...back} />
          <a href={exportHref(id)} download className={buttonClass()}>
            <Download /> Export
          </a>
          {canCancel(run) && (
            <DialogButton
              action={cancelRunAction.bind(null, id)}
              title="Cancel this run?"
              hint={`Its agents are stopped, and ${AFTER_CANCEL[run.kind] ?? "it cannot be resumed"}. What it has finished stays readable.`}
              submit="Cancel the run"
            >
              <CircleStop /> Cancel
            </DialogButton>
          )}
          {actions}
          {canResume(run) && (
            <ActionButton variant="primary" action={resumeRunAction.bind(null, id)}>
              <Play /> Resume
            </ActionButton>
          )}
          {record && status === "finished" && !run.recorded_at && <RecordButton run={run} label={record} />}
        </div>
        <div className="mt-3 mb-4 flex flex-wrap items-center gap-x-3 gap-y-1.5">
          <h1 className="font-semibold text-xl tracking-tight">
            <Text>{run.title}</Text>
          </h1>
          <span role="status" aria-label="Status of the run" className="flex">
            <RunStatusBadge status={status} />
          </span>
        </div>
        <RunFacts run={run} facts={facts} />
        <div className="mt-5 space-y-3 empty:hidden">
          {notices}
          <RunStatusNotices run={run} foldDetail={foldDetail} />
        </div>
        {children}
      </Page>
    </RunStream>
  );
}

import { canCancel, canResume, type RunState } from "@whytrail/engine";
import { CircleStop, Play } from "lucide-react";
import { ActiveCall } from "@/components/run/active-call.tsx";
import { RunFacts } from "@/components/run/facts.tsx";
import { RunStream } from "@/components/run/run-stream.tsx";
import { RunStatusBadge } from "@/components/run/status-badge.tsx";
import { RunStatusNotices } from "@/components/run/status-notices.tsx";
import { ActionButton, DialogButton } from "@/components/ui/action-button.tsx";
import { Text } from "@/components/ui/text.tsx";
import { cancelRunAction, resumeRunAction } from "@/lib/runs/actions.ts";
import { toRunUpdate } from "@/lib/runs/run-update.ts";

/** A run that has not come to its end. */
export function LiveRun({ run, doing }: { run: RunState; doing: string | null }) {
  const { id, status, active } = run;
  return (
    <RunStream key={id} id={id} revision={toRunUpdate(run).revision}>
      <section aria-label="The run" className="space-y-3 rounded-lg border bg-raised p-4 shadow-xs">
        <div className="flex flex-wrap items-center gap-2">
          <div className="mr-auto flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1">
            <h2 className="font-semibold first-letter:uppercase">
              <Text>{doing ?? "The run"}</Text>
            </h2>
            <RunStatusBadge status={status} />
          </div>
          {canCancel(run) && (
            <DialogButton
              action={cancelRunAction.bind(null, id)}
              title="Cancel this run?"
              hint="Its agents and commands are stopped. The workflow stays, and a new run goes on from its files."
              submit="Cancel the run"
            >
              <CircleStop /> Cancel
            </DialogButton>
          )}
          {canResume(run) && (
            <ActionButton variant="primary" action={resumeRunAction.bind(null, id)}>
              <Play /> Resume
            </ActionButton>
          )}
        </div>
        <RunStatusNotices run={run} />
        {active.length > 0 && (
          <div className="grid gap-3 sm:grid-cols-[repeat(auto-fit,minmax(18rem,1fr))]">
            {active.map((call) => (
              <ActiveCall
                key={call.name}
                call={call}
                voice={call.step.replace(/^workflow-/, "").replaceAll("-", " ")}
              />
            ))}
          </div>
        )}
        <div className="*:border-b-0 *:pb-0">
          <RunFacts run={run} />
        </div>
      </section>
    </RunStream>
  );
}

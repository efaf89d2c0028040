import { type DebugRecord, debug, debugInputSchema, debugRecordSchema } from "@whytrail/debug";
import { type RunHome, type RunState, readRecorded, recordedList } from "@whytrail/engine";
import type { ReactNode } from "react";
import { ActiveCall } from "@/components/run/active-call.tsx";
import { Markdown } from "@/components/run/markdown.tsx";
import { RunPage } from "@/components/run/run-page.tsx";
import { WholeTopic } from "@/components/run/topic.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Attempts } from "./attempts.tsx";
import { Background } from "./background.tsx";
import { HandOff } from "./hand-off.tsx";
import { Hypotheses } from "./hypotheses.tsx";
import { Phases } from "./phases.tsx";
import { ReproductionSection } from "./reproduction.tsx";
import { RootCause } from "./root-cause.tsx";
import { DebugVerdict, Unresolved } from "./verdict.tsx";

const STEP_LABELS: Record<string, string> = {
  investigate: "investigates",
  diagnose: "traces the cause",
  "write-test": "writes the regression test",
  fix: "writes the fix",
  simplify: "simplifies the fix",
  "review-fix": "reviews the fix",
};

/** Not a component, so that a stored run that cannot be parsed throws where the page catches it and says so. */
export function debugView(home: RunHome, run: RunState): ReactNode {
  const input = debugInputSchema.parse(run.input);
  const result = run.status === "finished" ? debugRecordSchema.parse(run.result) : undefined;
  const record = result ?? debugRecordSchema.safeParse(run.progress).data;
  const recorded = readRecorded(home, run.id);
  return (
    <RunPage
      run={run}
      back={{ href: "/debug", label: "Debug" }}
      record={result && debug.notes(result).length > 0 ? "Record the bug" : undefined}
      foldDetail={/^(next-|polish$)/.test(run.question?.id ?? "")}
      facts={{
        Agent: [...new Set(record?.turns.map(({ agent }) => agent))].join(", "),
        Mode: input.mode === "interactive" ? undefined : input.mode,
        "Works in": input.worktree ? "A worktree" : "Your checkout",
      }}
      notices={
        <>
          <WholeTopic topic={input.problem} title={run.title} label="The whole report" />
          <Phases phases={record?.phases} status={run.status} />
          {result && <DebugVerdict record={result} />}
          {run.status === "running" && record?.running && <RunningCommand {...record.running} />}
          {run.active.map((call) => (
            <ActiveCall key={call.name} call={call} voice={STEP_LABELS[call.step]} />
          ))}
        </>
      }
    >
      {recorded && (
        <PageSection title="As recorded">
          <div className="rounded-lg border bg-raised p-4">
            <Markdown cited={record?.history?.entries ?? []}>{recordedList(recorded)}</Markdown>
          </div>
        </PageSection>
      )}
      {record && <Findings record={record} isRunning={run.status === "running"} />}
    </RunPage>
  );
}

function RunningCommand({ command, since }: NonNullable<DebugRecord["running"]>) {
  const call = { name: "command", agent: "whytrail", step: "command", since, text: `$ ${command}` };
  return <ActiveCall call={call} voice="runs a command" />;
}

function Findings({ record, isRunning }: { record: DebugRecord; isRunning: boolean }) {
  const cited = record.history?.entries ?? [];
  const stands = record.hypotheses.some(
    ({ id, state }) => id === record.diagnosis?.hypothesis && state === "confirmed",
  );
  return (
    <>
      <HandOff record={record} cited={cited} />
      <Unresolved record={record} />
      {record.diagnosis && (
        <RootCause
          diagnosis={record.diagnosis}
          stands={stands}
          divergence={record.divergence}
          cited={cited}
        />
      )}
      <Attempts attempts={record.attempts} isRunning={isRunning} />
      <Hypotheses hypotheses={record.hypotheses} cited={cited} />
      <ReproductionSection reproduction={record.reproduction} baseline={record.baseline} />
      <Background record={record} />
    </>
  );
}

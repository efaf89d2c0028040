import { type RunHome, type RunState, readEvents } from "@whytrail/engine";
import { type WorkflowInput, workflowInputSchema } from "../run-schema.ts";
import { WORKFLOW_PHASES, workflowSchema } from "../schema.ts";
import { readPhaseRecord } from "../state/store.ts";
import type { LocatedWorkflow } from "../state/types.ts";

/** A run's first step. Rename it when the order of the others changes, since a replay would then mix up two orders. */
export const LAYOUT_STEP = "layout-2";

type Asked = { [Key in keyof WorkflowInput]?: WorkflowInput[Key] | undefined };

/** Whether a run that stopped short is the one that is asked for again. An option that is not given stays as it was. */
export function mayResume(home: RunHome, located: LocatedWorkflow, run: RunState, asked: Asked): boolean {
  const old = workflowInputSchema.safeParse(run.input).data;
  if (!old || !["waiting", "interrupted", "out-of-budget"].includes(run.status)) return false;
  const first = readEvents(home, run.id).find((event) => event.type === "step");
  if (first && first.name !== LAYOUT_STEP) return false;
  const { action, phase, fix = false, trust, concurrency = old.concurrency, agent = old.agent } = asked;
  const isSameJob = action === old.action && phase === old.phase && fix === old.fix;
  const hasSameTerms = (old.trust || !trust) && concurrency === old.concurrency && agent === old.agent;
  return isSameJob && hasSameTerms && !isOvertaken(home, located, run);
}

/** Whether a person has advanced, aborted or waived since the run stopped. `done` does not count: the run still has to push it. */
function isOvertaken(home: RunHome, located: LocatedWorkflow, { id, updated_at }: RunState): boolean {
  const { phase, status } = located.workflow;
  const phases = readEvents(home, id).flatMap((event) =>
    event.type === "step" ? (workflowSchema.safeParse(event.value).data?.phase ?? []) : [],
  );
  if (status === "aborted" || (phases.at(-1) ?? phase) !== phase) return true;
  return WORKFLOW_PHASES.flatMap((one) => Object.values(readPhaseRecord(located, one).gates)).some(
    (gate) => gate.status === "waived" && gate.at >= updated_at,
  );
}

import type { RunState } from "@whytrail/engine";
import { workflowResultSchema } from "../run-schema.ts";
import type { WorkflowPhase } from "../schema.ts";
import { GATES } from "../state/gate-table.ts";
import type { Blocker, PhaseStatus } from "../state/types.ts";

type Stop = Pick<Blocker, "phase" | "reason">;

/** Why the last run got no further, where no gate says it: an agent's 401, say, or a missing remote. */
export function whyRunStopped(
  run: RunState | undefined,
  current: WorkflowPhase,
  phases: readonly PhaseStatus[],
): Stop | undefined {
  if (!run) return undefined;
  const times = phases.flatMap(({ gates, approval }) => [...gates, approval].map((one) => one?.at ?? ""));
  // Someone has approved or waived since, or a teammate's results have come in.
  if (times.some((at) => at > run.updated_at)) return undefined;
  if (run.error) return { phase: current, reason: run.error };
  const ended = workflowResultSchema.safeParse(run.result).data;
  if (ended?.outcome !== "blocked") return undefined;
  const { phase, reason } = ended;
  // A stored result has no field that says whether a gate failed. Only the words of `blockedBy` tell.
  const isOfGate = Object.values(GATES).some(({ title }) => reason.startsWith(`${title} (${phase}) failed.`));
  return isOfGate ? undefined : { phase, reason };
}

/** The one obstacle that says most. A failure says more than a stale gate, and that more than one that has not run. */
export function mainBlocker(
  blockers: readonly Blocker[],
  phases: readonly PhaseStatus[],
  stop: Stop | undefined,
): Blocker | null {
  const [first] = blockers;
  if (!first || first.action === "wait" || first.action === "repair") return first ?? null;
  if (stop && blockers.some(({ phase }) => phase === stop.phase))
    return { ...stop, gate: null, reason: `The last run stopped. ${stop.reason}`, action: "gate" };
  const inState = (wanted: string) =>
    blockers.find(({ phase, gate }) =>
      phases.some(
        (one) => one.name === phase && one.gates.some(({ name, state }) => name === gate && state === wanted),
      ),
    );
  // Nothing can be run before an approval that comes first.
  return first.action === "approve" && !first.gate ? first : (inState("failed") ?? inState("stale") ?? first);
}

import { fail, ok, type Result, UserError } from "@whytrail/system";
import type { Work } from "../gate.ts";
import type { WorkflowPhase } from "../schema.ts";
import type { ApprovalStatus, GateStatus, LocatedWorkflow } from "../state/types.ts";
import { workflowStatus } from "../status/workflow-status.ts";
import { createWork } from "../work/create.ts";
import type { RunShared } from "../work/scope.ts";

/** A run at one phase of its workflow. */
export interface PhaseRun extends RunShared {
  located: LocatedWorkflow;
  phase: WorkflowPhase;
  /** Begins the names of its steps. */
  prefix: string;
}

export interface GateStates {
  gates: Pick<GateStatus, "name" | "state">[];
  approval: ApprovalStatus["state"] | undefined;
}

/** The same context, with its step names under `name`. */
export const withinStep = (phaseRun: PhaseRun, name: string, phase = phaseRun.phase): PhaseRun => ({
  ...phaseRun,
  phase,
  prefix: `${phaseRun.prefix}/${name}`,
});

/** A step whose value is logged unredacted, so it may hold only names, ids and digests. */
export function verbatimStep<T>(
  { run, prefix }: PhaseRun,
  name: string,
  work: () => Promise<T> | T,
): Promise<T> {
  return run.step(`${prefix}/${name}`, work, { verbatim: true });
}

/** A step that can fail. The run log holds only the reason, or nothing. */
export async function resultStep(
  { run, prefix }: PhaseRun,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const reason = await run.step(`${prefix}/${name}`, async () => (await work()).reason);
  return reason ? fail(reason) : ok();
}

/** Reads the states of a phase's gates as a step, so that a resumed run takes the same path. */
export function readGateStates(
  phaseRun: PhaseRun,
  name: string,
  phase = phaseRun.phase,
): Promise<GateStates> {
  const { run, located } = phaseRun;
  return verbatimStep(phaseRun, name, async () => {
    const { phases, blockers } = await workflowStatus(run.home, located, { ownRun: run.id });
    const damage = blockers.find((one) => one.action === "repair" && one.phase === phase);
    if (damage) throw new UserError(damage.reason);
    const { gates = [], approval } = phases.find((one) => one.name === phase) ?? {};
    return {
      gates: gates.map((gate) => ({ name: gate.name, state: gate.state })),
      approval: approval?.state,
    };
  });
}

/** Starts work outside a gate, and tells the user what it is. */
export function beginWork(phaseRun: PhaseRun, name: string, doing: string): Work {
  const work = createWork({ ...withinStep(phaseRun, name), mayFix: true, activity: { doing } });
  phaseRun.run.say(`${doing}.`);
  work.show({ reason: "" });
  return work;
}

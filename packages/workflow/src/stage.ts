import { fail, ok, type Result, UserError } from "@whytrail/system";
import type { Work } from "./gate.ts";
import type { Phase } from "./schema.ts";
import { workflowStatus } from "./state/status.ts";
import type { ApprovalStatus, GateStatus, Located } from "./state/types.ts";
import { workIn } from "./work/index.ts";
import type { Shared } from "./work/scope.ts";

/** A run at one phase of its workflow. */
export interface Stage extends Shared {
  located: Located;
  phase: Phase;
  /** Begins the names of its steps. */
  prefix: string;
}

export interface Standing {
  gates: Pick<GateStatus, "name" | "state">[];
  approval: ApprovalStatus["state"] | undefined;
}

/** The same context, with its step names under `name`. */
export const below = (stage: Stage, name: string, phase = stage.phase): Stage => ({
  ...stage,
  phase,
  prefix: `${stage.prefix}/${name}`,
});

/** A step whose value is logged unredacted, so it may hold only names, ids and digests. */
export function namesStep<T>({ run, prefix }: Stage, name: string, work: () => Promise<T> | T): Promise<T> {
  return run.step(`${prefix}/${name}`, work, { verbatim: true });
}

/** A step that can fail. The run log holds only the reason, or nothing. */
export async function resultStep(
  { run, prefix }: Stage,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const reason = await run.step(`${prefix}/${name}`, async () => (await work()).reason);
  return reason ? fail(reason) : ok();
}

/** Reads the states of a phase's gates as a step, so that a resumed run takes the same path. */
export function standingOf(stage: Stage, name: string, phase = stage.phase): Promise<Standing> {
  const { run, located } = stage;
  return namesStep(stage, name, async () => {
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
export function begin(stage: Stage, name: string, doing: string): Work {
  const work = workIn({ ...below(stage, name), mayFix: true, activity: { doing } });
  stage.run.say(`${doing}.`);
  work.show({ reason: "" });
  return work;
}

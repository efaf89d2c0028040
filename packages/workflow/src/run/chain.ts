import { recordRetrospect } from "../gates/phase/retrospect.ts";
import type { WorkflowEnding } from "../run-schema.ts";
import { GATES } from "../state/gate-table.ts";
import { isCleared } from "../status/rules.ts";
import { createWork } from "../work/create.ts";
import { runChecks } from "./checks.ts";
import { type GateStates, type PhaseRun, readGateStates, withinStep } from "./phase-run.ts";
import { type Judgement, judgeDeliverables, runGate } from "./run-gate.ts";
import { setUpWorktree } from "./set-up.ts";

/** A fixer's edit makes the earlier gates stale, so the chain is gone through again. The last time, nothing is fixed. */
const MAX_PASSES = 3;

export interface ChainEnding extends WorkflowEnding {
  failure?: Judgement;
}

export function blockedBy(failure: Judgement): ChainEnding {
  const { phase, gate, reason } = failure;
  return { phase, outcome: "blocked", reason: `${GATES[gate].title} (${phase}) failed. ${reason}`, failure };
}

/** Judges what has no fresh pass or waiver, in order, up to the first failure. */
export async function runChain(phaseRun: PhaseRun, mayFix: boolean): Promise<ChainEnding> {
  const { phase } = phaseRun;
  for (let pass = 1; ; pass++) {
    const round = withinStep(phaseRun, `pass-${pass}`);
    const states = await readGateStates(round, "standing");
    const isDevOpen = await isDevGateOpen(round, "dev-standing");
    if (openGates(phaseRun, states).length === 0 && !isDevOpen) return finishChain(phaseRun, states);
    if (pass > MAX_PASSES) {
      const reason = `The files changed each time that the gates ran, so no pass holds. Stop editing them, or have git ignore what the commands write.`;
      return { phase, outcome: "blocked", reason };
    }
    const ready = await setUpWorktree(round);
    if (!ready.ok) return { phase, outcome: "blocked", reason: ready.reason };
    const failure = await judgeOpenGates(round, states, mayFix && pass < MAX_PASSES);
    if (failure) return blockedBy(failure);
  }
}

async function judgeOpenGates(
  phaseRun: PhaseRun,
  first: GateStates,
  mayFix: boolean,
): Promise<Judgement | undefined> {
  if (openGates(phaseRun, first).includes("phase")) {
    const isReviewDue = phaseRun.phase === "dev" && openGates(phaseRun, first).length > 1;
    const failure =
      (await judgeDeliverables(phaseRun)) ?? (isReviewDue ? await runChecks(phaseRun) : undefined);
    if (failure) return failure;
  }
  let open = openGates(phaseRun, first);
  for (const { name } of first.gates) {
    if (name === "phase" || !open.includes(name)) continue;
    const judgement = await runGate(phaseRun, name, mayFix);
    if (!judgement.passed) return judgement;
    open = openGates(phaseRun, await readGateStates(phaseRun, `after-${name}`));
  }
  // A fix made an earlier gate stale. The phase gate waits for the next pass, when all have seen the same content.
  if (open.some((name) => name !== "phase")) return undefined;
  if (await isDevGateOpen(phaseRun, "dev-standing-now")) {
    const judgement = await runGate(withinStep(phaseRun, "dev", "dev"), "phase", false);
    if (!judgement.passed) return judgement;
  }
  const last = open.includes("phase") ? await runGate(phaseRun, "phase", mayFix) : undefined;
  return last?.passed ? undefined : last;
}

/** Under `--manual`, a gate that needs a model is left to a person. */
function openGates({ located }: PhaseRun, { gates }: GateStates) {
  return gates
    .filter((gate) => !isCleared(gate) && !(located.workflow.manual && GATES[gate.name].needsModel))
    .map(({ name }) => name);
}

/** Code that changed after dev has to pass dev's phase gate again, but not its reviews. */
async function isDevGateOpen(phaseRun: PhaseRun, name: string): Promise<boolean> {
  if (phaseRun.phase !== "test") return false;
  return openGates(phaseRun, await readGateStates(phaseRun, name, "dev")).includes("phase");
}

async function finishChain(phaseRun: PhaseRun, { gates }: GateStates): Promise<ChainEnding> {
  const { phase } = phaseRun;
  const activity = { doing: `Looking back on ${phase}` };
  const work = createWork({ ...withinStep(phaseRun, "retrospect"), mayFix: false, activity });
  work.show({ reason: "" });
  await recordRetrospect(work);
  if (!gates.every(isCleared)) {
    const reason = `The checks of ${phase} pass. In a manual workflow, your approval stands in for the review.`;
    return { phase, outcome: "needs-approval", reason };
  }
  const waived = gates.filter(({ state }) => state === "waived").map(({ name }) => name);
  const reason =
    waived.length > 0
      ? `No gate of ${phase} is in the way. Waived, and not passed: ${waived.join(", ")}.`
      : `Every gate of ${phase} has passed.`;
  return { phase, outcome: "passed", reason };
}

import { judgeChecks } from "./checks.ts";
import { retrospect } from "./gates/phase/retrospect.ts";
import { type Judgement, judge, judgeDeliverables } from "./judge.ts";
import type { Ending } from "./run-schema.ts";
import { setUpWorktree } from "./set-up.ts";
import { below, type Stage, type Standing, standingOf } from "./stage.ts";
import { GATES } from "./state/gate-table.ts";
import { isCleared } from "./state/rules.ts";
import { workIn } from "./work/index.ts";

/** A fixer's edit makes the earlier gates stale, so the chain is gone through again. The last time, nothing is fixed. */
const MAX_PASSES = 3;

export interface ChainEnding extends Ending {
  failure?: Judgement;
}

export function blockedBy(failure: Judgement): ChainEnding {
  const { phase, gate, reason } = failure;
  return { phase, outcome: "blocked", reason: `${GATES[gate].title} (${phase}) failed. ${reason}`, failure };
}

/** Judges what has no fresh pass or waiver, in order, up to the first failure. */
export async function runChain(stage: Stage, mayFix: boolean): Promise<ChainEnding> {
  const { phase } = stage;
  for (let pass = 1; ; pass++) {
    const round = below(stage, `pass-${pass}`);
    const standing = await standingOf(round, "standing");
    const isDevOpen = await isDevGateOpen(round, "dev-standing");
    if (openGates(stage, standing).length === 0 && !isDevOpen) return conclude(stage, standing);
    if (pass > MAX_PASSES) {
      const reason = `The files changed each time that the gates ran, so no pass holds. Stop editing them, or have git ignore what the commands write.`;
      return { phase, outcome: "blocked", reason };
    }
    const ready = await setUpWorktree(round);
    if (!ready.ok) return { phase, outcome: "blocked", reason: ready.reason };
    const failure = await goThrough(round, standing, mayFix && pass < MAX_PASSES);
    if (failure) return blockedBy(failure);
  }
}

async function goThrough(stage: Stage, first: Standing, mayFix: boolean): Promise<Judgement | undefined> {
  if (openGates(stage, first).includes("phase")) {
    const isReviewDue = stage.phase === "dev" && openGates(stage, first).length > 1;
    const failure = (await judgeDeliverables(stage)) ?? (isReviewDue ? await judgeChecks(stage) : undefined);
    if (failure) return failure;
  }
  let open = openGates(stage, first);
  for (const { name } of first.gates) {
    if (name === "phase" || !open.includes(name)) continue;
    const judgement = await judge(stage, name, mayFix);
    if (!judgement.passed) return judgement;
    open = openGates(stage, await standingOf(stage, `after-${name}`));
  }
  // A fix made an earlier gate stale. The phase gate waits for the next pass, when all have seen the same content.
  if (open.some((name) => name !== "phase")) return undefined;
  if (await isDevGateOpen(stage, "dev-standing-now")) {
    const judgement = await judge(below(stage, "dev", "dev"), "phase", false);
    if (!judgement.passed) return judgement;
  }
  const last = open.includes("phase") ? await judge(stage, "phase", mayFix) : undefined;
  return last?.passed ? undefined : last;
}

/** Under `--manual`, a gate that needs a model is left to a person. */
function openGates({ located }: Stage, { gates }: Standing) {
  return gates
    .filter((gate) => !isCleared(gate) && !(located.workflow.manual && GATES[gate.name].needsModel))
    .map(({ name }) => name);
}

/** Code that changed after dev has to pass dev's phase gate again, but not its reviews. */
async function isDevGateOpen(stage: Stage, name: string): Promise<boolean> {
  if (stage.phase !== "test") return false;
  return openGates(stage, await standingOf(stage, name, "dev")).includes("phase");
}

async function conclude(stage: Stage, { gates }: Standing): Promise<ChainEnding> {
  const { phase } = stage;
  const activity = { doing: `Looking back on ${phase}` };
  const work = workIn({ ...below(stage, "retrospect"), mayFix: false, activity });
  work.show({ reason: "" });
  await retrospect(work);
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

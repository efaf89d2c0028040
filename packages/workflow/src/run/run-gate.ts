import type { GateVerdict, Objections } from "../gate.ts";
import { precheck } from "../gates/phase/gate.ts";
import type { WorkflowPhase } from "../schema.ts";
import { GATES, type GateName } from "../state/gate-table.ts";
import { type ContentDigests, changedSince, judgedNow } from "../state/judged.ts";
import { objectionsIn } from "../state/objections.ts";
import { readPhaseRecord, saveGate, updatePhaseRecord } from "../state/store.ts";
import { createWork } from "../work/create.ts";
import { GATE_LOADERS } from "./gate-loaders.ts";
import { type PhaseRun, verbatimStep, withinStep } from "./phase-run.ts";

export interface Judgement extends GateVerdict {
  phase: WorkflowPhase;
  gate: GateName;
}

/** Runs a gate, and stores its verdict with digests of what it judged: the content at its start, plus its own fixers' edits. */
export async function runGate(outer: PhaseRun, gate: GateName, mayFix: boolean): Promise<Judgement> {
  const phaseRun = withinStep(outer, gate);
  const now = () => judgedNow(phaseRun.located, phaseRun.phase, gate);
  const judgedContent = { now, judged: await verbatimStep(phaseRun, "content", now) };
  const objections = await phaseRun.run.step(`${phaseRun.prefix}/objections`, () =>
    objectionsTo(phaseRun, gate, judgedContent.judged),
  );
  // The phase gate has no fixer of its own.
  if (objections?.stand && (!mayFix || gate === "phase")) return stillFailed(phaseRun, gate, objections);
  const work = createWork({
    ...withinStep(phaseRun, "work"),
    mayFix,
    judgedContent,
    objections,
    activity: { gate },
  });
  phaseRun.run.say(`${GATES[gate].title} (${phaseRun.phase}) begins.`);
  work.show({ reason: "" });
  const verdict = await (await GATE_LOADERS[gate]()).judge(work);
  // A failing command may have written a file, which must not make its own failure look out of date.
  const isByCode = !verdict.passed && !verdict.by?.length && !GATES[gate].needsModel;
  return saveVerdict(
    phaseRun,
    gate,
    verdict,
    isByCode ? await verbatimStep(phaseRun, "left", now) : judgedContent.judged,
  );
}

function objectionsTo(
  { located, phase }: PhaseRun,
  gate: GateName,
  now: ContentDigests,
): Objections | undefined {
  const last = readPhaseRecord(located, phase).gates[gate];
  const findings = objectionsIn(gate, last);
  if (last?.status !== "failed" || findings.length === 0) return undefined;
  return { findings, by: last.by, stand: changedSince(last.judged, now).length === 0 };
}

function stillFailed({ phase }: PhaseRun, gate: GateName, { findings, by }: Objections): Judgement {
  const reason = `Nothing has changed since then, so no model was asked again. Fix what is listed, or if it is mistaken: \`whytrail workflow waive --gate ${gate} --phase ${phase} --reason "…"\`.`;
  return { passed: false, reason, findings, by, phase, gate };
}

/** The phase gate's free checks, before any model is paid. Only a failure is stored. */
export async function judgeDeliverables(outer: PhaseRun): Promise<Judgement | undefined> {
  const phaseRun = withinStep(outer, "deliverables");
  const judged = await verbatimStep(phaseRun, "content", () =>
    judgedNow(phaseRun.located, phaseRun.phase, "phase"),
  );
  const work = createWork({ ...withinStep(phaseRun, "work"), mayFix: false, activity: {} });
  const verdict = await precheck(work);
  if (!verdict.passed) return saveVerdict(phaseRun, "phase", verdict, judged);
  await verbatimStep(phaseRun, "forget", () => clearFixedFailure(phaseRun, ["deliverables", "changes"]));
  return undefined;
}

/** Drops the phase gate's stored failure once these checks pass. Otherwise it would still show if a review failed next. */
export function clearFixedFailure({ located, phase }: PhaseRun, checks: readonly string[]): void {
  const { status, findings = [] } = readPhaseRecord(located, phase).gates.phase ?? {};
  if (status !== "failed" || !findings.some(({ by }) => by.some((check) => checks.includes(check)))) return;
  updatePhaseRecord(located, phase, ({ gates: { phase: _, ...gates }, ...record }) => ({ ...record, gates }));
}

export async function saveVerdict(
  phaseRun: PhaseRun,
  gate: GateName,
  verdict: GateVerdict,
  judged: ContentDigests,
): Promise<Judgement> {
  const { run, located, phase } = phaseRun;
  const { passed, ...told } = verdict;
  const status = passed ? "passed" : "failed";
  await verbatimStep(phaseRun, "save", () => {
    // The run's redactor also knows the keys in the environment.
    saveGate(located, phase, gate, { ...run.redactor.value(told, new Set(["severity"])), status, judged });
  });
  run.show({ workflow: located.workflow.id, phase });
  run.say(`${GATES[gate].title} (${phase}) ${status}. ${verdict.reason}`);
  return { ...verdict, phase, gate };
}

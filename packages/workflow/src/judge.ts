import type { Objections, Verdict } from "./gate.ts";
import { GATE_LOADERS } from "./gate-loaders.ts";
import { precheck } from "./gates/phase/gate.ts";
import type { Phase } from "./schema.ts";
import { below, namesStep, type Stage } from "./stage.ts";
import { GATES, type GateName } from "./state/gate-table.ts";
import { changedSince, type Digests, judgedNow } from "./state/judged.ts";
import { objectionsIn } from "./state/objections.ts";
import { readRecord, saveGate, updateRecord } from "./state/store.ts";
import { workIn } from "./work/index.ts";

export interface Judgement extends Verdict {
  phase: Phase;
  gate: GateName;
}

/** Runs a gate, and stores its verdict with digests of what it judged: the content at its start, plus its own fixers' edits. */
export async function judge(outer: Stage, gate: GateName, mayFix: boolean): Promise<Judgement> {
  const stage = below(outer, gate);
  const now = () => judgedNow(stage.located, stage.phase, gate);
  const witness = { now, judged: await namesStep(stage, "content", now) };
  const objections = await stage.run.step(`${stage.prefix}/objections`, () =>
    objectionsTo(stage, gate, witness.judged),
  );
  // The phase gate has no fixer of its own.
  if (objections?.stand && (!mayFix || gate === "phase")) return stillFailed(stage, gate, objections);
  const work = workIn({ ...below(stage, "work"), mayFix, witness, objections, activity: { gate } });
  stage.run.say(`${GATES[gate].title} (${stage.phase}) begins.`);
  work.show({ reason: "" });
  const verdict = await (await GATE_LOADERS[gate]()).judge(work);
  // A failing command may have written a file, which must not make its own failure look out of date.
  const isByCode = !verdict.passed && !verdict.by?.length && !GATES[gate].needsModel;
  return store(stage, gate, verdict, isByCode ? await namesStep(stage, "left", now) : witness.judged);
}

function objectionsTo({ located, phase }: Stage, gate: GateName, now: Digests): Objections | undefined {
  const last = readRecord(located, phase).gates[gate];
  const findings = objectionsIn(gate, last);
  if (last?.status !== "failed" || findings.length === 0) return undefined;
  return { findings, by: last.by, stand: changedSince(last.judged, now).length === 0 };
}

function stillFailed({ phase }: Stage, gate: GateName, { findings, by }: Objections): Judgement {
  const reason = `Nothing has changed since then, so no model was asked again. Fix what is listed, or if it is mistaken: \`whytrail workflow waive --gate ${gate} --phase ${phase} --reason "…"\`.`;
  return { passed: false, reason, findings, by, phase, gate };
}

/** The phase gate's free checks, before any model is paid. Only a failure is stored. */
export async function judgeDeliverables(outer: Stage): Promise<Judgement | undefined> {
  const stage = below(outer, "deliverables");
  const judged = await namesStep(stage, "content", () => judgedNow(stage.located, stage.phase, "phase"));
  const work = workIn({ ...below(stage, "work"), mayFix: false, activity: {} });
  const verdict = await precheck(work);
  if (!verdict.passed) return store(stage, "phase", verdict, judged);
  await namesStep(stage, "forget", () => forgetFaults(stage, ["deliverables", "changes"]));
  return undefined;
}

/** Drops the phase gate's stored failure once these checks pass. Otherwise it would still show if a review failed next. */
export function forgetFaults({ located, phase }: Stage, checks: readonly string[]): void {
  const { status, findings = [] } = readRecord(located, phase).gates.phase ?? {};
  if (status !== "failed" || !findings.some(({ by }) => by.some((check) => checks.includes(check)))) return;
  updateRecord(located, phase, ({ gates: { phase: _, ...gates }, ...record }) => ({ ...record, gates }));
}

export async function store(
  stage: Stage,
  gate: GateName,
  verdict: Verdict,
  judged: Digests,
): Promise<Judgement> {
  const { run, located, phase } = stage;
  const { passed, ...told } = verdict;
  const status = passed ? "passed" : "failed";
  await namesStep(stage, "save", () => {
    // The run's redactor also knows the keys in the environment.
    saveGate(located, phase, gate, { ...run.redactor.value(told, new Set(["severity"])), status, judged });
  });
  run.show({ workflow: located.workflow.id, phase });
  run.say(`${GATES[gate].title} (${phase}) ${status}. ${verdict.reason}`);
  return { ...verdict, phase, gate };
}

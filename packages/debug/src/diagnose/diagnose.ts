import { bullets, jsonReply } from "@whytrail/engine";
import { type DebugContext, showProgress } from "../context.ts";
import { DIAGNOSTICIAN, WANTS_DECISION } from "../prompts/diagnostician.ts";
import { type DiagnosisReply, diagnosisReply } from "../prompts/replies.ts";
import type { Diagnosis, Hypothesis } from "../record/schema.ts";
import { takeRequiredTurn } from "../turns.ts";
import { checkChainEvidence } from "./evidence-gate.ts";

/** A diagnosis whose evidence is not found gets a second try, since it may only have a line number wrong. */
const TRIES = 2;

export type DiagnosisOutcome =
  | { state: "refuted" | "unproven"; reason: string }
  | { state: "confirmed"; diagnosis: Diagnosis; reply: DiagnosisReply };

function whyIncomplete({ verdict, chain, test_file }: DiagnosisReply): string | undefined {
  if (verdict === "refuted") return undefined;
  if (verdict === "infrastructure")
    return chain.some(({ evidence }) => evidence.output) ? undefined : "its chain cites no captured output";
  if (chain.length < 2) return "a chain has at least two links, from trigger to symptom";
  return test_file?.trim() ? undefined : "it names no test_file";
}

export async function diagnose(debugging: DebugContext, hypothesis: Hypothesis): Promise<DiagnosisOutcome> {
  const { record, workspace } = debugging;
  const { id, claim, place, observation, prediction, experiment } = hypothesis;
  const stated = bullets([
    `${id}: ${claim}`,
    `Place: ${place.path}:${place.line}`,
    `Observation: ${observation}`,
    `Prediction: ${prediction}`,
    experiment?.held ? "An experiment bore the prediction out." : "No experiment has tested the prediction.",
  ]);
  const recurring = debugging.trajectory?.recurring_checks.filter(({ recur }) => recur > 0) ?? [];
  let problems: string[] = [];
  for (let tryNumber = 1; tryNumber <= TRIES; tryNumber++) {
    const name = `diagnose-${id}-${tryNumber}`;
    const { value: reply } = await takeRequiredTurn(debugging, name, {
      role: DIAGNOSTICIAN,
      step: "diagnose",
      access: "read",
      reply: jsonReply(diagnosisReply, whyIncomplete),
      tree: workspace.start.tree,
      task: WANTS_DECISION,
      material: {
        "The hypothesis": stated,
        "Checks that were repaired and fail again": bullets(recurring.map(({ key }) => key)),
        "Evidence of an earlier chain that does not exist": bullets(problems),
      },
    });
    const { verdict, root_cause, plan, files, design_fault, confidence, options, recommendation } = reply;
    if (verdict === "refuted") return { state: "refuted", reason: root_cause };
    const chain = await checkChainEvidence(debugging, `${name}/gate`, reply.chain);
    problems = chain.flatMap(({ problem }) => problem ?? []);
    const diagnosis: Diagnosis = {
      ...{
        hypothesis: id,
        root_cause,
        chain,
        plan,
        files,
        design_fault,
        confidence,
        options,
        recommendation,
      },
      decision: reply.decision ?? undefined,
      gate: problems.length > 0 ? "failed" : "passed",
      test_file: verdict === "confirmed" ? reply.test_file?.trim() : undefined,
    };
    record.diagnosis = diagnosis;
    showProgress(debugging);
    if (problems.length === 0) return { state: "confirmed", diagnosis, reply };
  }
  return { state: "unproven", reason: `Its chain failed the evidence gate. ${problems.join(" ")}` };
}

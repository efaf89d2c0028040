import { type DebugContext, markPhase, showProgress } from "./context.ts";
import { diagnose } from "./diagnose/diagnose.ts";
import { testPrediction } from "./diagnose/experiment.ts";
import { failedHypotheses, summarizeFailures } from "./diagnose/failed-hypotheses.ts";
import { decideNextStep } from "./diagnose/next-step.ts";
import { attemptFix } from "./fix/attempt.ts";
import { handOff } from "./hand-off/hand-off.ts";
import { searchHistoryByFiles } from "./investigate/clues.ts";
import { askForHypotheses, type HypothesisToTest } from "./investigate/investigate.ts";
import type { DebugEnding } from "./record/lifecycle.ts";
import { type Hypothesis, MAX_FAILED_HYPOTHESES } from "./record/schema.ts";
import { hypothesisLine, testsText } from "./text/sentences.ts";

/** One hypothesis at a time, until a fix is verified or too many hypotheses have failed. */
export async function solve(debugging: DebugContext): Promise<DebugEnding> {
  const { record } = debugging;
  let untested: HypothesisToTest[] = [];
  for (let round = 1; failedHypotheses(record).length < MAX_FAILED_HYPOTHESES; ) {
    if (untested.length === 0) untested = await askForHypotheses(debugging, round++);
    const next = untested.shift() as HypothesisToTest;
    const ending = await tryHypothesis(debugging, next);
    if (ending) return ending;
    // The remaining hypotheses were formed before this fix failed, so ask for new ones.
    if (next.hypothesis.state === "fix-failed") untested = [];
  }
  record.account = summarizeFailures(record);
  return {
    status: "unsolved",
    summary: `${MAX_FAILED_HYPOTHESES} hypotheses or fixes failed, and nothing was applied. ${record.account.suggests}`,
  };
}

async function tryHypothesis(
  debugging: DebugContext,
  next: HypothesisToTest,
): Promise<DebugEnding | undefined> {
  const { hypothesis } = next;
  const miss = (phase: "root-cause" | "fix", state: Hypothesis["state"], reason: string): undefined => {
    Object.assign(hypothesis, { state, reason });
    markPhase(debugging, phase, "failed", hypothesisLine(hypothesis));
  };
  debugging.record.diagnosis = undefined;
  debugging.record.divergence = [];
  markPhase(debugging, "root-cause", "running");
  const tested = await testPrediction(debugging, next);
  if (!tested.ok) return miss("root-cause", "refuted", tested.reason);
  await searchHistoryByFiles(debugging, `clues-${hypothesis.id}`, [hypothesis.place.path]);
  showProgress(debugging);
  const finding = await diagnose(debugging, hypothesis);
  if (finding.state !== "confirmed") return miss("root-cause", finding.state, finding.reason);
  hypothesis.state = "confirmed";
  markPhase(debugging, "root-cause", "done", finding.diagnosis.root_cause);
  const ending = await decideNextStep(debugging, finding.diagnosis, finding.reply);
  if (ending) return ending;

  const places = [hypothesis.place.path, ...finding.diagnosis.files];
  await searchHistoryByFiles(debugging, `clues-${hypothesis.id}/diagnosed`, places);
  markPhase(debugging, "fix", "running");
  const outcome = await attemptFix(debugging, finding.diagnosis);
  if ("status" in outcome) return outcome;
  if (!outcome.ok) return miss("fix", "fix-failed", outcome.reason);
  markPhase(debugging, "fix", "done", testsText(outcome.value.attempt));
  markPhase(debugging, "hand-off", "running");
  const handed = await handOff(debugging, finding.diagnosis, outcome.value);
  if (handed.status !== "blocked") markPhase(debugging, "hand-off", "done", handed.summary);
  return handed;
}

import { accountOf, missesOf } from "./account.ts";
import { attemptFix } from "./attempt.ts";
import { type Case, mark, show } from "./case.ts";
import { searchAgain } from "./clues.ts";
import { decide } from "./decide.ts";
import { diagnose } from "./diagnose.ts";
import { testPrediction } from "./experiment.ts";
import { handOff } from "./hand-off.ts";
import { hypothesise, type Lead } from "./investigate.ts";
import type { Ending } from "./record.ts";
import { type Hypothesis, MAX_MISSES } from "./schema.ts";
import { hypothesisLine, testsText } from "./wording.ts";

/** One hypothesis at a time, until a fix holds or too many have missed. */
export async function solve(debugging: Case): Promise<Ending> {
  const { record } = debugging;
  let leads: Lead[] = [];
  for (let round = 1; missesOf(record).length < MAX_MISSES; ) {
    if (leads.length === 0) leads = await hypothesise(debugging, round++);
    const lead = leads.shift() as Lead;
    const ending = await follow(debugging, lead);
    if (ending) return ending;
    // The others were formed without knowing what the failed fix has shown.
    if (lead.hypothesis.state === "fix-failed") leads = [];
  }
  record.account = accountOf(record);
  return {
    status: "unsolved",
    summary: `${MAX_MISSES} hypotheses or fixes failed, and nothing was applied. ${record.account.suggests}`,
  };
}

async function follow(debugging: Case, lead: Lead): Promise<Ending | undefined> {
  const { hypothesis } = lead;
  const miss = (phase: "root-cause" | "fix", state: Hypothesis["state"], reason: string): undefined => {
    Object.assign(hypothesis, { state, reason });
    mark(debugging, phase, "failed", hypothesisLine(hypothesis));
  };
  debugging.record.diagnosis = undefined;
  debugging.record.divergence = [];
  mark(debugging, "root-cause", "running");
  const tested = await testPrediction(debugging, lead);
  if (!tested.ok) return miss("root-cause", "refuted", tested.reason);
  await searchAgain(debugging, `clues-${hypothesis.id}`, [hypothesis.place.path]);
  show(debugging);
  const finding = await diagnose(debugging, hypothesis);
  if (finding.state !== "confirmed") return miss("root-cause", finding.state, finding.reason);
  hypothesis.state = "confirmed";
  mark(debugging, "root-cause", "done", finding.diagnosis.root_cause);
  const ending = await decide(debugging, finding.diagnosis, finding.reply);
  if (ending) return ending;

  const places = [hypothesis.place.path, ...finding.diagnosis.files];
  await searchAgain(debugging, `clues-${hypothesis.id}/diagnosed`, places);
  mark(debugging, "fix", "running");
  const outcome = await attemptFix(debugging, finding.diagnosis);
  if ("status" in outcome) return outcome;
  if (!outcome.ok) return miss("fix", "fix-failed", outcome.reason);
  mark(debugging, "fix", "done", testsText(outcome.value.attempt));
  mark(debugging, "hand-off", "running");
  const handed = await handOff(debugging, finding.diagnosis, outcome.value);
  if (handed.status !== "blocked") mark(debugging, "hand-off", "done", handed.summary);
  return handed;
}

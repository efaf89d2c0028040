import type { Gate, GateVerdict, Work } from "../../gate.ts";
import type { WorkflowPhase } from "../../schema.ts";
import { readConflicts, withConflicts } from "../conflicts.ts";
import { reviewAuthenticity } from "./authenticity.ts";
import { checkCases } from "./cases.ts";
import { checkChanges } from "./changes.ts";
import { checkCommands } from "./commands.ts";
import { checkDocuments } from "./documents.ts";
import { type CheckOutcome, checkVerdict, combineOutcomes } from "./outcome.ts";
import { checkPullRequest } from "./pull-request.ts";

type Check = (work: Work) => Promise<CheckOutcome>;

/** The cheapest come first, and the first fault ends the gate. */
const CHECKS: Record<WorkflowPhase, Record<string, Check>> = {
  spec: { documents: checkDocuments },
  plan: { documents: checkDocuments },
  dev: { changes: checkChanges, commands: checkCommands },
  test: { cases: checkCases, commands: checkCommands },
  pr: { documents: checkDocuments, host: checkPullRequest, commands: checkCommands },
};

export const phaseGate: Gate = {
  async judge(work) {
    const verdict = await judgePhase(work);
    return work.phase === "dev" && verdict.passed
      ? withConflicts(verdict, await readConflicts(work))
      : verdict;
  },
};

async function judgePhase(work: Work): Promise<GateVerdict> {
  const outcomes: CheckOutcome[] = [];
  for (const [name, check] of Object.entries(CHECKS[work.phase])) {
    const outcome = await check(work.within(name));
    if (outcome.faults.length > 0) return checkVerdict(work, outcome);
    outcomes.push(outcome);
  }
  const { reason } = checkVerdict(work, combineOutcomes(outcomes));
  if (!work.hasAgents) return { passed: true, reason: `${reason} No model reviewed its authenticity.` };
  work.show({ reason: "Reviewing its authenticity." });
  return reviewAuthenticity(work.within("authenticity"), reason);
}

/** Checks only the documents, or in dev that code has changed. It runs before any model is paid. */
export const precheck = async (work: Work): Promise<GateVerdict> =>
  checkVerdict(work, await (work.phase === "dev" ? checkChanges : checkDocuments)(work));

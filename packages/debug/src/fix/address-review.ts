import { jsonReply } from "@whytrail/engine";
import { fail, ok, type Result } from "@whytrail/system";
import { type DebugContext, showProgress } from "../context.ts";
import { statedDivergence } from "../diagnose/divergence.ts";
import { ADDRESSING, FIXER } from "../prompts/fixer.ts";
import { addressReply } from "../prompts/replies.ts";
import type { DebugRecord, Diagnosis } from "../record/schema.ts";
import { mustFixQuestion } from "../text/questions.ts";
import { diagnosisSummary, reviewText } from "../text/sections.ts";
import { takeOptionalTurn } from "../turns.ts";
import { askAboutDivergence } from "./attempt.ts";
import { inspectChanges } from "./inspect-changes.ts";
import { reviewVerifiedFix } from "./simplify-and-review.ts";
import { type VerifiedFix, verifyFix } from "./verify.ts";

export const hasMustFix = ({ review }: DebugRecord): boolean =>
  review?.findings.some(({ severity }) => severity === "must-fix") ?? false;

/** Asks about the review's must-fix points until none is left, or the user hands the fix off or stops. */
export async function resolveMustFixes(
  debugging: DebugContext,
  diagnosis: Diagnosis,
  first: VerifiedFix,
  onChange: (fix: VerifiedFix, round: number) => Promise<void>,
): Promise<VerifiedFix | undefined> {
  const { run, record } = debugging;
  let fix = first;
  let failure: string | undefined;
  for (let round = 1; hasMustFix(record); round++) {
    const { choice } = run.ask(mustFixQuestion(record, round, failure));
    if (choice === "stop") return undefined;
    if (choice !== "address") break;
    const outcome = await addressFindings(debugging, diagnosis, fix, round);
    failure = outcome.reason;
    if (!outcome.ok) continue;
    fix = outcome.value;
    await reviewVerifiedFix(debugging, fix, diagnosisSummary(record, diagnosis), `review-${round + 1}`);
    await onChange(fix, round);
  }
  return fix;
}

/** The changed fix if it passes all that the first did, else why it was dropped. */
async function addressFindings(
  debugging: DebugContext,
  diagnosis: Diagnosis,
  fix: VerifiedFix,
  round: number,
): Promise<Result<VerifiedFix>> {
  const { record } = debugging;
  const name = `address-${round}`;
  const turn = await takeOptionalTurn(debugging, name, {
    role: FIXER,
    step: "fix",
    access: "write",
    reply: jsonReply(addressReply),
    tree: fix.tree,
    task: ADDRESSING,
    material: {
      "The diagnosis": diagnosisSummary(record, diagnosis),
      "The fix": fix.attempt.diff,
      "The review": reviewText(record),
    },
  });
  if (!turn.ok) return fail(turn.reason);
  const { tree, value: reply } = turn;
  if (tree === fix.tree) return fail(`No file was changed. The agent said: ${reply.fix}`);
  const {
    weakening,
    reproEdits = [],
    files,
    diff,
  } = await inspectChanges(debugging, `${name}/changes`, fix.tree, tree);
  if (weakening.length > 0) return fail(weakening.join(" "));
  const changed = { ...fix.attempt, files, diff };
  const objection = askAboutDivergence(debugging, changed, name, [...reproEdits, ...statedDivergence(reply)]);
  if (objection) return "ok" in objection ? objection : fail(objection.summary);
  const verified = await verifyFix(debugging, name, changed, { ...fix, tree, unfixed: undefined });
  if (!verified.ok) return verified;
  if (fix.attempt.suite_verdict === "passed" && changed.suite_verdict !== "passed")
    return fail("The suite no longer passes.");
  Object.assign(fix.attempt, changed);
  diagnosis.decision = reply.decision ?? diagnosis.decision;
  showProgress(debugging);
  return ok({ ...fix, tree, reply });
}

import { jsonReply } from "@whytrail/engine";
import { fail, ok, type Result } from "@whytrail/system";
import { agreeTo, type Fix } from "./attempt.ts";
import { type Case, show } from "./case.ts";
import { statedDivergence } from "./divergence.ts";
import { inspect } from "./inspect.ts";
import { review } from "./polish.ts";
import { ADDRESSING, FIXER } from "./prompts/fixer.ts";
import { mustFixQuestion } from "./questions.ts";
import { addressReply } from "./replies.ts";
import type { DebugRecord, Diagnosis } from "./schema.ts";
import { findingsText, reviewText } from "./sections.ts";
import { tryToPlay } from "./turns.ts";
import { verify } from "./verify.ts";

export const hasMustFix = ({ review }: DebugRecord): boolean =>
  review?.findings.some(({ severity }) => severity === "must-fix") ?? false;

/** Asks about the review's must-fix points until none is left, or the user hands the fix off or stops. */
export async function settleReview(
  debugging: Case,
  diagnosis: Diagnosis,
  first: Fix,
  onChange: (fix: Fix, round: number) => Promise<void>,
): Promise<Fix | undefined> {
  const { run, record } = debugging;
  let fix = first;
  let failure: string | undefined;
  for (let round = 1; hasMustFix(record); round++) {
    const { choice } = run.ask(mustFixQuestion(record, round, failure));
    if (choice === "stop") return undefined;
    if (choice !== "address") break;
    const outcome = await address(debugging, diagnosis, fix, round);
    failure = outcome.reason;
    if (!outcome.ok) continue;
    fix = outcome.value;
    await review(debugging, fix, findingsText(record, diagnosis), `review-${round + 1}`);
    await onChange(fix, round);
  }
  return fix;
}

/** The changed fix if it passes all that the first did, else why it was dropped. */
async function address(debugging: Case, diagnosis: Diagnosis, fix: Fix, round: number): Promise<Result<Fix>> {
  const { record } = debugging;
  const name = `address-${round}`;
  const turn = await tryToPlay(debugging, name, {
    role: FIXER,
    step: "fix",
    access: "write",
    reply: jsonReply(addressReply),
    tree: fix.tree,
    task: ADDRESSING,
    material: {
      "The diagnosis": findingsText(record, diagnosis),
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
  } = await inspect(debugging, `${name}/changes`, fix.tree, tree);
  if (weakening.length > 0) return fail(weakening.join(" "));
  const changed = { ...fix.attempt, files, diff };
  const objection = agreeTo(debugging, changed, name, [...reproEdits, ...statedDivergence(reply)]);
  if (objection) return "ok" in objection ? objection : fail(objection.summary);
  const verified = await verify(debugging, name, changed, { ...fix, tree, unfixed: undefined });
  if (!verified.ok) return verified;
  if (fix.attempt.suite_verdict === "passed" && changed.suite_verdict !== "passed")
    return fail("The suite no longer passes.");
  Object.assign(fix.attempt, changed);
  diagnosis.decision = reply.decision ?? diagnosis.decision;
  show(debugging);
  return ok({ ...fix, tree, reply });
}

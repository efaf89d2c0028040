import { jsonReply } from "@whytrail/engine";
import { type Failure, fail, ok, type Result } from "@whytrail/system";
import { excerpt } from "@whytrail/system/wording";
import { commandForTest } from "@whytrail/workspace";
import { type DebugContext, endAsBlocked, endAsNeedsHuman, isUnattended, showProgress } from "../context.ts";
import { statedDivergence } from "../diagnose/divergence.ts";
import { pathsToCommit } from "../hand-off/check-commit.ts";
import { fixBranchName } from "../hand-off/message.ts";
import { whyEditsInTheWay } from "../investigate/checkout-state.ts";
import { FIXER } from "../prompts/fixer.ts";
import { fixReply, testReply } from "../prompts/replies.ts";
import { TEST_WRITER } from "../prompts/test-writer.ts";
import type { DebugEnding } from "../record/lifecycle.ts";
import type { Attempt, Diagnosis } from "../record/schema.ts";
import { wasCutOff } from "../suite/compare-runs.ts";
import { divergentQuestion } from "../text/questions.ts";
import { diagnosisSummary } from "../text/sections.ts";
import { commandTranscript, exitText } from "../text/sentences.ts";
import { takeRequiredTurn } from "../turns.ts";
import { inspectChanges } from "./inspect-changes.ts";
import { checkTestFails, type RegressionTest, type VerifiedFix, verifyFix } from "./verify.ts";

const ATTEMPT_LENGTH = 4000;

/** Each attempt begins from the files as the run found them, so a failed one needs no undoing. */
export async function attemptFix(
  debugging: DebugContext,
  diagnosis: Diagnosis,
): Promise<Result<VerifiedFix> | DebugEnding> {
  const { run, input, record, workspace } = debugging;
  if (!debugging.commands.test)
    return endAsBlocked(
      debugging,
      `No test command was found, so no fix can be verified. ${run.repo ? "Set commands.test in .context/config.json." : "Outside git it comes from a manifest, such as package.json or a Makefile."}`,
    );
  if (debugging.unrunnable) return endAsBlocked(debugging, debugging.unrunnable);
  // A worktree cannot be on the branch that the user's checkout is on.
  if (run.repo && (input.mode !== "pipeline" || input.worktree)) {
    const choose = () => workspace.createBranch(fixBranchName(record));
    debugging.branch ??= await run.step("branch", choose, { verbatim: true });
  }
  const number = record.attempts.length + 1;
  const attempt: Attempt = {
    number,
    hypothesis: diagnosis.hypothesis,
    state: "running",
    files: [],
    diff: "",
  };
  record.attempts.push(attempt);
  showProgress(debugging);
  const findings = diagnosisSummary(record, diagnosis);
  const test = await writeTest(debugging, attempt, findings);
  const outcome = "ok" in test && test.ok ? await writeFix(debugging, attempt, findings, test.value) : test;
  if ("status" in outcome) {
    if (attempt.state === "running") attempt.state = "blocked";
    attempt.reason = outcome.summary;
    return outcome;
  }
  if (attempt.state === "running") attempt.state = outcome.ok ? "verified" : "failed";
  if (outcome.ok) return outcome;
  attempt.reason = outcome.reason;
  const failing = [attempt.green, attempt.repro, attempt.suite].find((result) => result && !result.passed);
  debugging.outputs[`attempt-${number}`] = [
    excerpt(attempt.diff, ATTEMPT_LENGTH),
    failing && commandTranscript(failing, ATTEMPT_LENGTH),
  ]
    .filter(Boolean)
    .join("\n");
  return outcome;
}

async function writeTest(
  debugging: DebugContext,
  attempt: Attempt,
  findings: string,
): Promise<Result<RegressionTest> | DebugEnding> {
  const { run, workspace, commands } = debugging;
  const name = `attempt-${attempt.number}/test`;
  const { value, tree } = await takeRequiredTurn(debugging, name, {
    role: TEST_WRITER,
    step: "write-test",
    access: "write",
    reply: jsonReply(testReply),
    tree: workspace.start.tree,
    material: { "The diagnosis": findings },
  });
  const seen = await inspectChanges(
    debugging,
    `${name}/changes`,
    workspace.start.tree,
    tree,
    value.test_file,
  );
  Object.assign(attempt, {
    test_file: seen.testFile,
    test_name: value.test_name,
    files: seen.files,
    diff: seen.diff,
  });
  const objection = askAboutDivergence(debugging, attempt, "test", seen.weakening);
  if (objection) return objection;
  if (seen.others.length > 0)
    return fail(`The turn for the test changed more than tests: ${seen.others.join(", ")}.`);
  if (!seen.testFile) return fail(`No regression test was written in ${value.test_file}.`);
  const { testFile } = seen;
  const choose = () => commandForTest(workspace.root, commands, testFile) ?? commands.test ?? "";
  const command = await run.step(`${name}/command`, choose);
  return checkTestFails(debugging, name, attempt, { tree, command });
}

async function writeFix(
  debugging: DebugContext,
  attempt: Attempt,
  findings: string,
  test: RegressionTest,
): Promise<Result<VerifiedFix> | DebugEnding> {
  const name = `attempt-${attempt.number}/fix`;
  const { value: reply, tree } = await takeRequiredTurn(debugging, name, {
    role: FIXER,
    step: "fix",
    access: "write",
    reply: jsonReply(fixReply),
    tree: test.tree,
    material: {
      "The diagnosis": findings,
      "The regression test": attempt.diff,
      "How the regression test fails": attempt.red && commandTranscript(attempt.red),
    },
  });
  const seen = await inspectChanges(debugging, `${name}/changes`, test.tree, tree);
  Object.assign(attempt, { files: seen.files, diff: seen.diff });
  if (seen.weakening.length > 0) {
    // The user is not asked: if the fix weakens a test, the test that passes is not the one that failed.
    const reason = noteOutOfScopeChange(debugging, attempt, seen.weakening);
    return isUnattended(debugging) ? endAsNeedsHuman(debugging, reason) : fail(reason);
  }
  if (seen.tests.length > 0) return fail(`The turn for the fix changed tests: ${seen.tests.join(", ")}.`);
  if (seen.others.length === 0) return fail(`No file was changed. The agent said: ${reply.fix}`);
  const edits =
    isUnattended(debugging) && whyEditsInTheWay(debugging.record, pathsToCommit(debugging, attempt));
  if (edits) return endAsBlocked(debugging, edits);
  const objection = askAboutDivergence(debugging, attempt, "fix", [
    ...(seen.reproEdits ?? []),
    ...statedDivergence(reply),
  ]);
  if (objection) return objection;
  const verified = await verifyFix(debugging, name, attempt, { ...test, tree });
  const { suite } = attempt;
  // A suite that is cut off with and without the fix could verify no other fix either.
  if (
    suite &&
    wasCutOff(suite) &&
    debugging.record.baseline?.ending === suite.ending &&
    wasCutOff(debugging.record.baseline)
  )
    return endAsBlocked(
      debugging,
      `The suite did not finish with or without the fix, so the fix is not verified. ${exitText(suite)}`,
    );
  return verified.ok ? ok({ ...test, attempt, tree, reply }) : verified;
}

/** Asks for consent to a change that does more than restore what was intended. Undefined means that it may stay. */
export function askAboutDivergence(
  debugging: DebugContext,
  attempt: Attempt,
  turn: string,
  reasons: string[],
): Failure | DebugEnding | undefined {
  if (reasons.length === 0) return undefined;
  if (isUnattended(debugging))
    return endAsNeedsHuman(debugging, noteOutOfScopeChange(debugging, attempt, reasons));
  showProgress(debugging);
  const question = divergentQuestion(`divergent-${turn}-${attempt.number}`, reasons, attempt.diff);
  if (debugging.run.ask(question).choice !== "accept")
    return fail(`You did not agree to it. ${noteOutOfScopeChange(debugging, attempt, reasons)}`);
  debugging.record.divergence.push(...reasons);
}

function noteOutOfScopeChange({ record }: DebugContext, attempt: Attempt, reasons: string[]): string {
  attempt.state = "divergent";
  record.divergence.push(...reasons);
  return reasons.join(" ");
}

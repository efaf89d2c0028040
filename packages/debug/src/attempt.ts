import { jsonReply } from "@whytrail/engine";
import { type Failure, fail, ok, type Result } from "@whytrail/system";
import { excerpt } from "@whytrail/system/wording";
import { commandForTest } from "@whytrail/workspace";
import { blocked, type Case, isUnattended, needsHuman, show } from "./case.ts";
import { statedDivergence } from "./divergence.ts";
import { inspect } from "./inspect.ts";
import { branchNameOf } from "./message.ts";
import { FIXER } from "./prompts/fixer.ts";
import { TEST_WRITER } from "./prompts/test-writer.ts";
import { divergentQuestion } from "./questions.ts";
import type { Ending } from "./record.ts";
import { type FixReply, fixReply, testReply } from "./replies.ts";
import type { Attempt, Diagnosis } from "./schema.ts";
import { whyEditsInTheWay } from "./scope.ts";
import { findingsText } from "./sections.ts";
import { pathsToCommit } from "./standalone.ts";
import { wasCutOff } from "./suite.ts";
import { play } from "./turns.ts";
import { seeRed, type Trial, verify } from "./verify.ts";
import { endingOf, transcript } from "./wording.ts";

/** A fix that the engine has seen work. It is in `tree`, and in nobody's files yet. */
export interface Fix extends Trial {
  attempt: Attempt;
  reply: FixReply;
}

const ATTEMPT_LENGTH = 4000;

/** Each attempt begins at the start's tree, so one that fails is undone by being left. */
export async function attemptFix(debugging: Case, diagnosis: Diagnosis): Promise<Result<Fix> | Ending> {
  const { run, input, record, workspace } = debugging;
  if (!debugging.commands.test)
    return blocked(
      debugging,
      `No test command was found, so no fix can be verified. ${run.repo ? "Set commands.test in .context/config.json." : "Outside git it comes from a manifest, such as package.json or a Makefile."}`,
    );
  if (debugging.unrunnable) return blocked(debugging, debugging.unrunnable);
  // A worktree cannot be on the branch that the user's checkout is on.
  if (run.repo && (input.mode !== "pipeline" || input.worktree)) {
    const choose = () => workspace.createBranch(branchNameOf(record));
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
  show(debugging);
  const findings = findingsText(record, diagnosis);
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
    failing && transcript(failing, ATTEMPT_LENGTH),
  ]
    .filter(Boolean)
    .join("\n");
  return outcome;
}

async function writeTest(
  debugging: Case,
  attempt: Attempt,
  findings: string,
): Promise<Result<Trial> | Ending> {
  const { run, workspace, commands } = debugging;
  const name = `attempt-${attempt.number}/test`;
  const { value, tree } = await play(debugging, name, {
    role: TEST_WRITER,
    step: "write-test",
    access: "write",
    reply: jsonReply(testReply),
    tree: workspace.start.tree,
    material: { "The diagnosis": findings },
  });
  const seen = await inspect(debugging, `${name}/changes`, workspace.start.tree, tree, value.test_file);
  Object.assign(attempt, {
    test_file: seen.testFile,
    test_name: value.test_name,
    files: seen.files,
    diff: seen.diff,
  });
  const objection = agreeTo(debugging, attempt, "test", seen.weakening);
  if (objection) return objection;
  if (seen.others.length > 0)
    return fail(`The turn for the test changed more than tests: ${seen.others.join(", ")}.`);
  if (!seen.testFile) return fail(`No regression test was written in ${value.test_file}.`);
  const { testFile } = seen;
  const choose = () => commandForTest(workspace.root, commands, testFile) ?? commands.test ?? "";
  const command = await run.step(`${name}/command`, choose);
  return seeRed(debugging, name, attempt, { tree, command });
}

async function writeFix(
  debugging: Case,
  attempt: Attempt,
  findings: string,
  test: Trial,
): Promise<Result<Fix> | Ending> {
  const name = `attempt-${attempt.number}/fix`;
  const { value: reply, tree } = await play(debugging, name, {
    role: FIXER,
    step: "fix",
    access: "write",
    reply: jsonReply(fixReply),
    tree: test.tree,
    material: {
      "The diagnosis": findings,
      "The regression test": attempt.diff,
      "How the regression test fails": attempt.red && transcript(attempt.red),
    },
  });
  const seen = await inspect(debugging, `${name}/changes`, test.tree, tree);
  Object.assign(attempt, { files: seen.files, diff: seen.diff });
  if (seen.weakening.length > 0) {
    // Nobody can agree to this one, since the test that passes would not be the one that failed.
    const reason = noteDivergence(debugging, attempt, seen.weakening);
    return isUnattended(debugging) ? needsHuman(debugging, reason) : fail(reason);
  }
  if (seen.tests.length > 0) return fail(`The turn for the fix changed tests: ${seen.tests.join(", ")}.`);
  if (seen.others.length === 0) return fail(`No file was changed. The agent said: ${reply.fix}`);
  const edits = isUnattended(debugging) && whyEditsInTheWay(debugging, pathsToCommit(debugging, attempt));
  if (edits) return blocked(debugging, edits);
  const objection = agreeTo(debugging, attempt, "fix", [
    ...(seen.reproEdits ?? []),
    ...statedDivergence(reply),
  ]);
  if (objection) return objection;
  const verified = await verify(debugging, name, attempt, { ...test, tree });
  const { suite } = attempt;
  // No other fix would fare better.
  if (
    suite &&
    wasCutOff(suite) &&
    debugging.record.baseline?.ending === suite.ending &&
    wasCutOff(debugging.record.baseline)
  )
    return blocked(
      debugging,
      `The suite did not finish with or without the fix, so the fix is not verified. ${endingOf(suite)}`,
    );
  return verified.ok ? ok({ ...test, attempt, tree, reply }) : verified;
}

/** Puts a divergent change to a person. Undefined lets it stand. */
export function agreeTo(
  debugging: Case,
  attempt: Attempt,
  turn: string,
  reasons: string[],
): Failure | Ending | undefined {
  if (reasons.length === 0) return undefined;
  if (isUnattended(debugging)) return needsHuman(debugging, noteDivergence(debugging, attempt, reasons));
  show(debugging);
  const question = divergentQuestion(`divergent-${turn}-${attempt.number}`, reasons, attempt.diff);
  if (debugging.run.ask(question).choice !== "accept")
    return fail(`You did not agree to it. ${noteDivergence(debugging, attempt, reasons)}`);
  debugging.record.divergence.push(...reasons);
}

function noteDivergence({ record }: Case, attempt: Attempt, reasons: string[]): string {
  attempt.state = "divergent";
  record.divergence.push(...reasons);
  return reasons.join(" ");
}

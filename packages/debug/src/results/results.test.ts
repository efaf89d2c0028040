import fc from "fast-check";
import { expect, test } from "vitest";
import { debugRecordSchema } from "../record/schema.ts";
import { debugExitCode } from "./exit-code.ts";
import { readDebugOutcome } from "./outcome.ts";
import { pipelineResultSchema, returnToCallerResultSchema } from "./schema.ts";
import { pipelineResult, returnToCallerResult } from "./unattended.ts";

const ran = (passed, command = "node --test") => ({
  command,
  ending: "exited",
  exit_code: passed ? 0 : 1,
  passed,
  output: "",
  duration_ms: 1,
});
const ATTEMPT = {
  number: 1,
  hypothesis: "H1",
  state: "verified",
  test_file: "a.test.js",
  test_name: "adds",
  red: ran(false),
  green: ran(true),
  files: ["a.js"],
  diff: "",
};
const DIAGNOSIS = {
  hypothesis: "H1",
  root_cause: "Off by one.",
  chain: [],
  gate: "passed",
  plan: "",
  files: [],
  design_fault: false,
  confidence: "high",
  options: [],
  recommendation: "",
};
const FIXED = {
  ...{ version: 1, mode: "pipeline", status: "fixed", summary: "Fixed.", problem: "It is short." },
  ...{ phases: [], environment: [], hypotheses: [], divergence: [], blockers: [], turns: [] },
  scope: { head: "old", dirty_files: [], commits_beyond_base: 0, started_on_default_branch: true },
  diagnosis: DIAGNOSIS,
  attempts: [ATTEMPT],
  delivery: { applied: true, files: ["a.js"], commit: "new" },
};
const UNAPPLIED = { attempts: [], delivery: { applied: false, files: [] } };
const ending = (changes, status = "finished") => {
  const record = debugRecordSchema.parse({ ...FIXED, ...changes });
  return readDebugOutcome({ id: "debug-1", status, progress: record, result: record });
};

test.each([
  ["diagnosed", "passed", "diagnosed-no-fix", "diagnosed-no-fix", 3],
  ["unsolved", "passed", "diagnosed-no-fix", "diagnosed-no-fix", 3],
  ["unsolved", "failed", "needs-human", "needs-human", 3],
  ["needs-human", "passed", "needs-human", "needs-human", 3],
  ["blocked", "passed", "needs-human", "blocked", 3],
  ["flaky-infra", "failed", "flaky-infra", "diagnosed-no-fix", 4],
])("%s, with a gate that %s, is %s and %s", (status, gate, pipeline, caller, code) => {
  const ended = ending({ ...UNAPPLIED, status, diagnosis: { ...DIAGNOSIS, gate } });
  const root_cause = gate === "passed" ? "Off by one." : null;
  expect(pipelineResult(ended)).toMatchObject({
    status: pipeline,
    root_cause,
    changed_files: [],
    head_sha: "old",
  });
  expect(returnToCallerResult(ended)).toMatchObject({ status: caller, behavior_change: false });
  expect(debugExitCode(ended)).toBe(code);
});

test.each([
  [{ commit: "new", push: { state: "not-asked" } }, "finished", "--push was not given", 0],
  [
    { commit: "new", push: { state: "failed", reason: "Rejected." } },
    "finished",
    "The push failed. Rejected.",
    5,
  ],
  [{ not_committed: "No commit was wanted." }, "finished", "neither committed nor pushed. No commit", 0],
  [{ commit: "new" }, "out-of-budget", "did not finish (out-of-budget)", 1],
])("the first residual says why %j was not pushed", (delivery, status, reason, code) => {
  const review = { findings: [{ severity: "must-fix", text: "It rounds." }] };
  const ended = ending({ review, delivery: { applied: true, files: ["a.js"], ...delivery } }, status);
  const result = pipelineResult(ended);
  expect(result.status).toBe("fixed-not-pushed");
  const reasons = result.residuals.map(({ decision_context }) => decision_context.decision_reason);
  expect(reasons).toEqual([expect.stringContaining(reason), expect.stringContaining("It rounds.")]);
  expect(debugExitCode(ended)).toBe(code);
});

test("a fix that was applied and could not be committed is blocked, and its files are named", () => {
  const ended = ending(
    { status: "running", delivery: { applied: true, files: ["a.js"], branch: "fix/a" } },
    "failed",
  );
  expect(returnToCallerResult(ended)).toMatchObject({
    status: "blocked",
    changed_files: ["a.js"],
    head_sha: "old",
    branch: "fix/a",
  });
  expect(pipelineResult(ended)).toMatchObject({ status: "fixed-not-pushed", changed_files: ["a.js"] });
  expect(debugExitCode(ended)).toBe(1);
});

test.each([
  [true, "blocked", 3],
  [false, "fixed", 0],
])("with commit %s, an uncommitted fix is %s", (commit, status, code) => {
  const result = { ...FIXED, delivery: { applied: true, files: ["a.js"], not_committed: "No commit." } };
  const ended = readDebugOutcome({
    id: "debug-1",
    status: "finished",
    input: { problem: "It is short.", commit },
    result,
  });
  expect(returnToCallerResult(ended)).toMatchObject({ status, blockers: commit ? ["No commit."] : [] });
  expect(debugExitCode(ended)).toBe(code);
});

test("a suite that still fails is not said to pass", () => {
  const attempts = [{ ...ATTEMPT, suite: ran(false, "npm test"), suite_verdict: "failed-before" }];
  expect(returnToCallerResult(ending({ attempts })).verification_evidence).toEqual({
    regression_test: "a.test.js: adds",
    red_before_fix: true,
    verification_run: "node --test: passed; npm test: fails only in tests that failed before the run",
  });
});

test("any state fits both schemas, and is fixed only if red and then green were seen", () => {
  const result = fc.constantFrom(undefined, ran(true), ran(false));
  const attempt = fc.record({
    state: fc.constantFrom("verified", "failed", "running"),
    red: result,
    green: result,
  });
  const stops = fc.constantFrom(
    "finished",
    "finished",
    "failed",
    "cancelled",
    "interrupted",
    "out-of-budget",
    "waiting",
  );
  const statuses = fc.oneof(fc.constant("fixed"), fc.constantFrom(...debugRecordSchema.shape.status.options));
  fc.assert(
    fc.property(
      stops,
      statuses,
      attempt,
      fc.boolean(),
      fc.option(fc.jsonValue()),
      (stop, status, seen, applied, junk) => {
        const changes = {
          status,
          attempts: [{ ...ATTEMPT, ...seen }],
          delivery: { ...FIXED.delivery, applied },
        };
        const isProven =
          applied && seen.state === "verified" && seen.red?.passed === false && seen.green?.passed === true;
        const unreadable = readDebugOutcome({ id: "debug-1", status: stop, progress: junk, result: junk });
        for (const [ended, isFixed] of [
          [ending(changes, stop), isProven],
          [unreadable, false],
        ]) {
          expect(pipelineResultSchema.parse(pipelineResult(ended)).status.startsWith("fixed")).toBe(isFixed);
          expect(returnToCallerResultSchema.parse(returnToCallerResult(ended)).status === "fixed").toBe(
            isFixed,
          );
          if (!isFixed) expect(debugExitCode(ended)).not.toBe(0);
        }
      },
    ),
    { seed: 6, numRuns: 200 },
  );
});

test.each([
  ["pipeline", true, "secret", /^Take the secret out of the changed files/, 3],
  ["pipeline", false, "secret", /^Take the secret out of the changed files/, 0],
  ["interactive", true, "git", /^Mend what git or its hooks refused/, 3],
])(
  "%s, with commit %s and stopped by %s, advises no plain commit",
  (mode, commit, stopped_by, advice, code) => {
    const delivery = { applied: true, files: ["a.js"], not_committed: "Refused.", stopped_by };
    const input = { problem: "It is short.", commit };
    const ended = readDebugOutcome({
      id: "debug-1",
      status: "finished",
      input,
      result: { ...FIXED, mode, delivery },
    });
    for (const { residuals } of [pipelineResult(ended), returnToCallerResult(ended)])
      expect(residuals[0].decision_context.recommendation).toMatch(advice);
    expect(debugExitCode(ended)).toBe(code);
  },
);

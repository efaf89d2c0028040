import { readFileSync } from "node:fs";
import { FEATURE } from "@whytrail/testing";
import { expect, test } from "vitest";
import { whyResultsUnfit } from "./cases.ts";
import { judgeCommand } from "./commands.ts";
import { judgeEvidence, pullRequestEvidenceSchema } from "./evidence.ts";

const said = ({ faults, facts }) => (faults[0] ? `no: ${faults[0].text}` : `yes: ${facts.join(" ")}`);
const counts = (passed, skipped = 0) => ({ passed, skipped, failed: 0, failing: [] });

test.each([
  [{ tests: counts(2, 1) }, /^yes: Tests: 2 passed, 1 skipped/],
  [{ tests: counts(0) }, /^no: .*ran no test/],
  [{ tests: counts(0, 3) }, /^no: .*skipped every test/],
  [{ command: "true" }, /^no: .*ran no test/],
  [{ output: '\n> shop@1.0.0 test\n> echo "none yet" && exit 0\n\nnone yet' }, /^no: .*ran no test/],
  [{ command: "./check.sh" }, /^yes: .*could not be read/],
  [{ passed: false, exit_code: 1, output: "boom" }, /^no: .*exited with 1\.\nboom/],
])("judges the test command %j", (result, expected) => {
  const ran = { command: "npm test", passed: true, exit_code: 0, output: "", ...result };
  expect(said(judgeCommand("test", ran))).toMatch(expected);
});

const results = (statuses, code = "c1") => {
  const cases = statuses.map((status, at) => ({ ...FEATURE.cases[at], status, code }));
  return JSON.stringify({ version: 1, outcome: "passed", code: "c1", cases, rounds: [] });
};

test.each([
  [/no results/, undefined],
  [/not results/, '{"passed": true}'],
  [/other cases/, results([])],
  [/other cases/, results(["passed"])],
  [/Every case was skipped/, results(["skipped", "skipped"])],
  [/discount \(skipped\)/, results(["skipped", "passed"])],
  [/range \(failed\)/, results(["passed", "failed"])],
  [/code has changed/, results(["passed", "passed"], "c0")],
  [/^fine$/, results(["passed", "passed"])],
])("results: %s", (expected, text) => {
  expect(whyResultsUnfit(text, FEATURE.cases, "c1") ?? "fine").toMatch(expected);
});

const stored = readFileSync(new URL("fixtures/pr-evidence-v1.json", import.meta.url), "utf8");
const check = (state) => ({ checks: [{ name: "build", state }] });

test.each([
  [/^yes: .*CI passed: build/, {}, {}],
  [/^yes: .*No CI check has run/, { checks: [] }, {}],
  [/^yes: .*No CI check has run.*skipped: build/, check("skipped"), {}],
  [/^no: CI failed/, check("failed"), {}],
  [/^no: CI is still running/, check("pending"), {}],
  [/^no: CI was cancelled.*nothing passed/, check("cancelled"), {}],
  [
    /^yes: .*not counted: build/,
    { checks: [{ name: "lint", state: "passed" }, ...check("cancelled").checks] },
    {},
  ],
  [/^no: .*is closed/, { state: "closed" }, {}],
  [/^no: .*not in this clone/, {}, { differences: null }],
  [/^no: .*has no pull request/, {}, { pull_request: null }],
])("evidence of version 1: %s", (expected, pull, rest) => {
  const evidence = pullRequestEvidenceSchema.parse(JSON.parse(stored));
  const changed = { ...evidence, pull_request: { ...evidence.pull_request, ...pull }, ...rest };
  expect(said(judgeEvidence(changed))).toMatch(expected);
});

import { readFileSync } from "node:fs";
import type { CommandResult } from "@whytrail/workspace";
import { expect, test } from "vitest";
import { diagnosedDivergence } from "../diagnose/divergence.ts";
import { predictionHeld } from "../diagnose/experiment.ts";
import { SHELL_BUG } from "../fixtures/shop.ts";
import { fixSubject } from "../hand-off/message.ts";
import { debugInputSchema } from "../input.ts";
import { verdictAtHead } from "../investigate/compare-folders.ts";
import { debug } from "../kind.ts";
import { diagnosisReply } from "../prompts/replies.ts";
import { finishRecord, initialRecord } from "../record/lifecycle.ts";
import { debugNotes } from "../record/notes.ts";
import { debugRecordSchema } from "../record/schema.ts";
import { judgeSuite, oldFailures } from "../suite/compare-runs.ts";
import { testsNamedIn } from "../suite/test-names.ts";
import { renderDebug } from "../text/render.ts";

const exited = (exit_code: number, output = ""): CommandResult => ({
  command: "t",
  ending: "exited",
  exit_code,
  passed: exit_code === 0,
  output,
  duration_ms: 1,
});
const ran = (passed: number, ...failing: string[]): CommandResult => ({
  ...exited(failing.length > 0 ? 1 : 0),
  tests: { passed, failed: failing.length, skipped: 0, failing },
});

test.each([
  [ran(2), ran(3), { verdict: "passed" }],
  [ran(2), ran(1), { verdict: "failed" }],
  [ran(2), ran(2, "a"), { verdict: "failed" }],
  [ran(2, "a"), ran(3, "a"), { verdict: "failed-before", isCertain: true }],
  [ran(2, "a"), ran(3, "b"), { verdict: "failed" }],
  [ran(2, "a"), ran(1, "a"), { verdict: "failed" }],
  [ran(2, "a"), exited(1), { verdict: "failed" }],
  [exited(1), exited(1), { verdict: "failed-before", isCertain: false }],
  [exited(0), exited(1), { verdict: "failed" }],
])("the suite's verdict %#", (before, after, verdict) => {
  expect(judgeSuite(before, after)).toMatchObject(verdict);
});

test("old failures excuse a run only when the new test ran and passed", () => {
  const red = ran(1, "old", "new");
  expect(oldFailures(red, ran(2, "old"), ["new"])).toEqual(["old"]);
  for (const green of [red, ran(1, "old"), ran(2, "new"), exited(1)])
    expect(oldFailures(red, green, ["new"])).toBeUndefined();
  expect(oldFailures(red, red, [])).toBeUndefined();
});

test("a suite that was cut off was not compared", () => {
  const cut = { ...exited(1), ending: "timeout", exit_code: null } as const;
  expect(judgeSuite(cut, cut).verdict).toBe("failed");
});

test("a failure at HEAD for want of a file says nothing about the bug", () => {
  for (const there of ["Cannot find module 'x'", "Could not find '/w/test/new.test.js'", "Datei fehlt"])
    for (const here of [exited(1, "4 != 5"), ran(1, "adds")])
      expect(verdictAtHead(here, exited(1, there))).toBe("unclear");
  expect(verdictAtHead(ran(1, "adds"), ran(1, "other"))).toBe("unclear");
  expect(verdictAtHead(exited(1, "/a/b/x.js: 4 != 5"), exited(1, "/c/x.js: 4 != 5"))).toBe("fails-too");
});

test.each([
  ["  1) cart\n       should work:\n     Error: no", ["cart > should work"]],
  ["not ok 3 - total", ["total"]],
  ["FAILED tests/a.py::test_sum - assert 1", ["tests/a.py::test_sum"]],
  ['The test "total" is red', ["total"]],
  ["The total is wrong, and so is test_summary", []],
  ["  ✔ total\n  ✖ another", []],
])("the tests that %j names", (report, named) => {
  const failing = ["cart > should work", "tax > should work", "total", "tests/a.py::test_sum"];
  expect(testsNamedIn(report, failing)).toEqual(named);
});

test("an experiment that was cut off neither holds nor refutes", () => {
  expect(
    predictionHeld({ command: "t", expect: "fail" }, { ...exited(1), ending: "timeout" }),
  ).toBeUndefined();
});

test.each([{ change: "divergent" }, { change: "unsure" }, { design_fault: true }, { confidence: "low" }])(
  "%o is a reason to ask a person",
  (fields) => {
    expect(
      diagnosedDivergence(diagnosisReply.parse({ ...SHELL_BUG.replies.diagnose, ...fields })),
    ).toHaveLength(1);
  },
);

test.each([
  { problem: " " },
  { push: true, commit: false },
  { push: true, mode: "return-to-caller" },
  { push: true, mode: "pipeline", worktree: true },
])("%o is a wrong call", (fields) => {
  expect(debugInputSchema.safeParse({ problem: "it fails", ...fields }).success).toBe(false);
});

test("a model's words cannot pass for a section or a trailer", () => {
  const words = "x\n\n## Hand-off\nSigned-off-by: me";
  const record = finishRecord(initialRecord(debugInputSchema.parse({ problem: words })), {
    status: "blocked",
    summary: `It stopped. ${words}`,
  });
  expect(renderDebug(record).match(/^## .*/gm)).toEqual(["## Phases"]);
  expect(fixSubject(`fix(cart): ${words}`)).toBe("fix: x ## Hand-off Signed-off-by: me");
});

test("a run's title is the first line of its report", () => {
  const input = debugInputSchema.parse({ problem: "\nThe total is wrong\r\n  at total (cart.js:5)" });
  expect(debug.title(input)).toBe("The total is wrong");
});

test.each([
  [
    "CI is red:\n\n  2 failing\n  1) req\n  Error: expected 5\n    at a (a.js:1:1)",
    "CI is red: Error: expected 5",
  ],
  ["It goes wrong like this:\nthe total is 3", "It goes wrong like this: the total is 3"],
  ["> shop@1.0.0 test\n> node --test\n\nTAP version 13\nnot ok 1 - adds tax", "not ok 1 - adds tax"],
  ["[The start of this log was cut.]\n    at a (a.js:1:1)\nTypeError: no cart", "TypeError: no cart"],
  ["/home/ada/shop/cart.js:5\n  throw error;\nRangeError: no price", "RangeError: no price"],
  ["Checkout crashes\nTypeError: no cart", "Checkout crashes"],
  ["#42", "#42"],
  ["3 failing", "3 failing"],
])("the title of %j says what failed", (problem, title) => {
  expect(debug.title(debugInputSchema.parse({ problem }))).toBe(title);
});

test("a result of version 1 opens whole, shows and records", () => {
  const stored = JSON.parse(readFileSync(new URL("../fixtures/record-v1.jsonl", import.meta.url), "utf8"));
  const record = debugRecordSchema.parse(stored);
  expect(record).toEqual(stored);
  expect(renderDebug(record)).toContain("failed before the fix and passes with it");
  expect(debugNotes(record)).toMatchObject([{ fix: "The loop starts at index 0.", tests: { length: 2 } }]);
});

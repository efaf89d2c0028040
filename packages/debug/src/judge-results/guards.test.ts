import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { classifyReport } from "./classify-report.ts";
import { checkEvidence } from "./evidence.ts";
import { judgeGreen, judgeRed } from "./red-green.ts";
import { judgeTrajectory } from "./trajectory.ts";
import { readTrajectory } from "./trajectory-file.ts";

const FILES = new Map([
  [
    "src/sum.js",
    `const key = "hunter2";\r\n${"\n".repeat(8)}export function sum(a, b) {\n  return a - b;\n}\n`,
  ],
  ["tests/test a.py", ""],
]);
const outcome = (verdict) => (verdict.ok ? "ok" : verdict.reason);

test.each([
  ["#12", { kind: "issue", issue: { number: 12 } }],
  ["https://github.com/acme/shop/issues/7", { kind: "issue", issue: { number: 7 } }],
  ["./tests/test a.py::Sum::test_b", { kind: "test", path: "tests/test a.py", name: "Sum::test_b" }],
  ['"C:\\shop\\tests\\test a.py:3"', { kind: "test", path: "tests/test a.py" }],
  [
    "Error: no\n    at sum (/app/src/sum.js:11:3)",
    { kind: "trace", frames: [{ path: "src/sum.js", line: 11 }] },
  ],
  ['Traceback (most recent call last):\n  File "/x.py", line 1', { kind: "trace", frames: [] }],
  ["src/sum.js:11 subtracts since #12", { kind: "description" }],
  ["It fails.\nThe server is example.com:80", { kind: "description" }],
  ["tests/missing.py", { kind: "description" }],
])("triage of %j", (input, wanted) => {
  expect(classifyReport(input, (path) => FILES.has(path))).toMatchObject(wanted);
});

describe("checkEvidence", () => {
  const sources = { read: (path) => FILES.get(path), outputs: ["\x1b[31mexpected 3\x1b[0m,\r\n got -1"] };
  test.each([
    ["src/sum.js", 11, "return a - b;", "ok"],
    [".\\src\\sum.js", 9, "sum(a, b) {\nreturn a-b", "ok"],
    ["src/sum.js", 1, 'const key = "[REDACTED]";', "ok"],
    ["src/sum.js", 1, 'const other = "[REDACTED]";', "not on or near"],
    ["src/sum.js", 2, "return a - b;", "not on or near"],
    ["src/sum.js", 11, "return a + b;", "not on or near"],
    ["src/sum.js", 13, "return a - b;", "no line 13"],
    ["src/sum.js", null, "return a - b;", "needs the file and the line"],
    ["src/sum.js", 11, "return", "too short"],
    ["src/sum.js", 1, "[REDACTED]", "too short"],
    ["src/gone.js", 1, "return a - b;", "does not exist"],
    ["src/../../sum.js", 1, "return a - b;", "not a path inside"],
    ["/src/sum.js", 1, "return a - b;", "not a path inside"],
    [".git/config", 1, "return a - b;", "not a path inside"],
    [null, null, "expected 3, got -1", "ok"],
    [null, null, "expected 3, got 4", "not in any output"],
  ])("%s:%s %j", (file, line, quote, wanted) => {
    expect(
      outcome(checkEvidence({ source: file ? "file" : "output", file, line, quote }, sources)),
    ).toContain(wanted);
  });

  test("a true quote passes only near its line", () => {
    const read = () => Array.from({ length: 30 }, (_, at) => `step(${at + 1});`).join("\n");
    const lines = fc.integer({ min: 1, max: 30 });
    fc.assert(
      fc.property(lines, lines, (real, line) => {
        const verdict = checkEvidence(
          { source: "file", file: "a", line, quote: `step(${real});` },
          { read, outputs: [] },
        );
        expect(verdict.ok).toBe(Math.abs(real - line) <= 3);
      }),
      { seed: 6 },
    );
  });
});

const ran = (exit_code, counts, output = "") => ({
  ending: "exited",
  exit_code,
  output,
  tests: counts && {
    passed: counts[0],
    failed: counts[1],
    skipped: counts[2] ?? 0,
    failing: counts.slice(3),
  },
});
const NO_MODULE = "ModuleNotFoundError: No module named 'calc'";

test.each([
  [ran(1, [1, 1]), {}, "ok"],
  [ran(1, undefined, "wanted 3"), {}, "ok"],
  [ran(1, [0, 1], "SyntaxError: Unexpected end of JSON input"), {}, "ok"],
  [ran(1, [0, 1, 0, "adds"], "AssertionError: got SyntaxError: x"), {}, "ok"],
  [ran(1, [0, 1], NO_MODULE), { symptom: NO_MODULE }, "ok"],
  [ran(1, [0, 2, 0, "old", "new"]), { baseline: ran(1, [0, 1, 0, "old"]) }, "ok"],
  [ran(1, [1, 1, 0, "old"]), { baseline: ran(1, [0, 1, 0, "old"]) }, "failed before"],
  [ran(1, undefined, "bad in 3 ms"), { baseline: ran(1, undefined, "bad in 41 ms") }, "failed before"],
  [ran(0, [2, 0]), {}, "passes without the fix"],
  [{ ...ran(null), ending: "timeout" }, {}, "did not finish"],
  [ran(1, [0, 1], "Error: Test timed out in 5000ms."), {}, "timed out"],
  [ran(127, undefined, "sh: 1: jest: not found"), {}, "could not be started"],
  [ran(1, undefined, "/usr/bin/python3: No module named pytest"), {}, "could not be started"],
  [ran(1, [0, 1, 0, "/a/a.test.js"], "SyntaxError: Unexpected token ')'"), {}, "did not load"],
  [ran(1, [0, 1], NO_MODULE), {}, "did not load"],
  [ran(1, undefined, "FAIL sum [build failed]"), {}, "did not load"],
  [ran(5, undefined, "no tests ran in 0.01s"), {}, "No test ran"],
  [ran(1, [0, 1, 0, "/my app/a.test.js"], "ReferenceError: it is not defined"), {}, "did not load"],
  [ran(1, [0, 1, 0, "adds"], "ReferenceError: total is not defined"), {}, "ok"],
  [ran(1, [3, 0]), {}, "no test did"],
])("judgeRed %#", (result, context, wanted) => {
  expect(outcome(judgeRed(result, context))).toMatch(wanted === "ok" ? /^ok$/ : wanted);
});

test.each([
  [ran(1, [2, 1, 1]), ran(0, [3, 0, 1]), "ok"],
  [ran(1), ran(0), "ok"],
  [ran(1), ran(0, undefined, "?  a [no test files]\nok  b 0.1s"), "ok"],
  [ran(1), ran(0, undefined, "Ran 0 tests"), "No test ran"],
  [ran(1, [2, 1]), ran(1, [2, 1]), "still fail"],
  [ran(1, [2, 1]), ran(0, [2, 1]), "exits with 0"],
  [ran(1, [2, 1]), ran(0, [2, 0]), "Fewer"],
  [ran(1, [2, 1]), ran(0, [3, 0, 1]), "skipped"],
  [ran(1, [2, 1]), ran(0), "stopped early"],
  [undefined, ran(0, [0, 0]), "No test ran"],
  [undefined, { ...ran(0), ending: "flooded" }, "did not finish"],
])("judgeGreen %#", (before, after, wanted) => {
  expect(outcome(judgeGreen(before, after))).toMatch(wanted === "ok" ? /^ok$/ : wanted);
});

describe("trajectories", () => {
  const folder = mkdtempSync(join(tmpdir(), "trajectory-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const read = (content) => {
    writeFileSync(join(folder, "t.json"), content);
    return readTrajectory(join(folder, "t.json"));
  };
  const checks = [
    { key: "unit", recur: 1 },
    { key: "lint", recur: 0 },
  ];
  const trajectory = { recurring_checks: checks, heads_since_progress: 2 };

  test("only a repaired check that fails again, for a cause inside, needs a person", () => {
    expect(judgeTrajectory(trajectory)).toMatchObject({ ok: false, checks: ["unit"] });
    expect(judgeTrajectory(trajectory, { outsideCause: "base-merge" }).ok).toBe(true);
    expect(judgeTrajectory({ recurring_checks: checks.slice(1), heads_since_progress: 9 }).ok).toBe(true);
  });

  test("a file reads as scripts and editors save it", () => {
    const text = `\uFEFF${JSON.stringify({ ...trajectory, heads_since_progress: "2", more: 1 })}\r\n`;
    expect(read(text)).toEqual(trajectory);
    expect(read(Buffer.from(text, "utf16le"))).toEqual(trajectory);
  });

  test.each([
    ["", "not valid JSON"],
    ['{"recurringChecks": []}', "recurring_checks must be a list"],
    ['{"recurring_checks": [{"key": "a", "recur": -1}]}', "recurring_checks.0.recur must be a whole number"],
  ])("%j is refused", (text, message) => {
    expect(() => read(text)).toThrow(message);
    expect(() => readTrajectory(join(folder, "none.json"))).toThrow("does not exist");
  });
});

import { readFileSync } from "node:fs";
import { printable } from "@whytrail/system";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTestCounts } from "./test-counts.ts";

// What the real runners printed for one test that passes, one that fails and one that is skipped.
const printed = (name) => printable(readFileSync(new URL(`./fixtures/${name}.txt`, import.meta.url), "utf8"));

test.each([
  ["node-tap", "carries"],
  ["node-spec", "carries"],
  ["vitest", "a.test.js > sum > carries"],
  ["jest", "sum › carries"],
  ["mocha", "sum > carries"],
  ["pytest", "test_a.py::Sum::test_carries"],
  ["pytest-quiet", "test_a.py::Sum::test_carries"],
  ["unittest", "test_carries (test_a.Sum.test_carries)"],
  ["cargo", "carries"],
])("reads %s", (name, failing) => {
  const counts = { passed: 1, failed: 1, skipped: 1, failing: [failing] };
  expect(readTestCounts(printed(name))).toEqual(counts);
  expect(readTestCounts(printed(name).replaceAll("\n", "\r\n"))).toEqual(counts);
});

test.each(["node", "vitest", "jest", "mocha", "pytest", "unittest", "go"])(
  "knows that %s ran no test",
  (name) => {
    expect(readTestCounts(printed(`${name}-none`))).toEqual({
      passed: 0,
      failed: 0,
      skipped: 0,
      failing: [],
    });
  },
);

test("reads go, which counts passes only with -v", () => {
  const failing = ["TestCarries", "TestCarries/ten"];
  expect(readTestCounts(printed("go-verbose"))).toEqual({ passed: 1, failed: 2, skipped: 1, failing });
  expect(readTestCounts(printed("go"))).toMatchObject({ failed: 2, failing });
  expect(readTestCounts(printed("go-pass") + printed("go-none"))).toBeUndefined();
});

test("counts a file that pytest cannot load as a failure", () => {
  expect(readTestCounts(printed("pytest-broken"))).toMatchObject({ failed: 1, failing: ["test_b.py"] });
});

test("names a file that jest cannot load, and counts a package that go cannot build", () => {
  expect(readTestCounts(printed("jest-broken"))).toMatchObject({ failing: ["b.test.js"] });
  expect(readTestCounts(printed("go-broken"))).toMatchObject({
    failed: 2,
    failing: ["TestOld"],
    is_spread: true,
  });
});

test("adds up the runners of a script that has several", () => {
  expect(readTestCounts(printed("jest") + printed("cargo") + printed("cargo"))).toMatchObject({
    passed: 3,
    failed: 3,
    is_spread: true,
  });
});

test.each([
  "3 passed the check",
  "# fail 2",
  "  2 failing",
  "OK",
  "12 files in 0.4s",
  "2 errors found in 1.2s",
])("takes %j for no report", (line) => expect(readTestCounts(line)).toBeUndefined());

test("what tests print does not change the counts", () => {
  fc.assert(
    fc.property(fc.array(fc.string()), (lines) => {
      expect(readTestCounts(`${lines.join("\n")}\n${printed("pytest")}`)).toEqual(
        readTestCounts(printed("pytest")),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

import { expect, test } from "vitest";
import { isProven } from "./proof.ts";

const proven = {
  state: "verified",
  red: { passed: false },
  green: { passed: true },
  suite_verdict: "passed",
};

test("a test that was seen to fail and then to pass proves a fix", () => {
  expect(isProven(proven)).toBe(true);
});

test("other tests that failed before the run do not undo the proof", () => {
  expect(isProven({ ...proven, green: { passed: false }, old_failures: ["other"] })).toBe(true);
});

test.each([
  { state: "running" },
  { red: undefined },
  { red: { passed: true } },
  { green: undefined },
  { green: undefined, old_failures: ["other"] },
  { green: { passed: false } },
  { suite_verdict: "failed" },
])("nothing is proven with %o", (change) => {
  expect(isProven({ ...proven, ...change })).toBe(false);
});

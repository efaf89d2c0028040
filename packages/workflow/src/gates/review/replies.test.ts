import { expect, test } from "vitest";
import { whyFixtureUnusable } from "./replies.ts";

const nested = (depth) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;

test.each([
  [32, undefined],
  [33, "fixture 1 is nested over 32 levels deep"],
])("a fixture of %i levels: %s", (depth, problem) => {
  expect(whyFixtureUnusable({ name: "a", json: nested(depth), expected: "b", walkthrough: "c" }, 0)).toBe(
    problem,
  );
});

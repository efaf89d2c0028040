import { resolve } from "node:path";
import { expect, test } from "vitest";
import { isInside, pathWithin } from "./path-within.ts";

test.each([
  ["repo", ""],
  ["repo/a/b", "a/b"],
  ["repo/..a", "..a"],
  [".", undefined],
  ["repo-2/a", undefined],
  ["repo/a/../../b", undefined],
])("%s is %j from repo", (path, expected) => {
  expect(pathWithin(resolve("repo"), resolve(path))).toBe(expected);
  expect(isInside(resolve("repo"), resolve(path))).toBe(expected !== undefined);
});

import { expect, test } from "vitest";
import { BrokenConfig } from "./config-file.ts";
import { parseJson } from "./json-text.ts";

test("brackets nested past the stack make a broken file, not a crash", () => {
  expect(() => parseJson("[".repeat(100_000))).toThrow(new BrokenConfig("is nested too deeply"));
});

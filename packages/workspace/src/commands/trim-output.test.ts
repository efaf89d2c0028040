import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTestCounts } from "./test-counts.ts";
import { trimOutput, withoutPasses } from "./trim-output.ts";

test.each(["node-tap", "node-spec", "vitest", "jest", "mocha", "cargo"])(
  "%s's passing test goes, and its failure and counts stay",
  (name) => {
    const output = readFileSync(new URL(`./fixtures/${name}.txt`, import.meta.url), "utf8");
    expect(withoutPasses(output)).not.toMatch(/\badds\b(?!")/);
    expect(readTestCounts(withoutPasses(output))).toEqual(readTestCounts(output));
  },
);

test("a heading stays only over a failure, also in a CI log", () => {
  const lines = [
    "  app",
    "    get",
    "      ✔ a",
    "    put",
    "      ✔ b",
    "      1) c",
    "  res",
    "    ✔ d",
    "done",
  ];
  for (const prefix of ["", "test\tRun\t2026-01-02T03:04:05.678Z "])
    expect(withoutPasses(lines.map((line) => prefix + line).join("\n"))).toBe(
      "  app\n    put\n      1) c\ndone",
    );
});

test("other output is only cut to length", () => {
  expect(trimOutput("a\n\n\n\nb", 100)).toBe("a\n\n\n\nb");
  expect(trimOutput(`first\n${"x\n".repeat(500)}last`, 100)).toMatch(/^first\n.{0,130}\nlast$/s);
});

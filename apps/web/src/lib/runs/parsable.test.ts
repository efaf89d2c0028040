import { expect, test } from "vitest";
import { isQuickToParse } from "./parsable.ts";

test("a long document with ordinary formatting is parsed", () => {
  const section = `## Risks\n\n${"- **Risk:** see `retry_count` in [the plan](https://example.com).\n".repeat(5)}\n`;
  expect(isQuickToParse(section.repeat(50))).toBe(true);
});

test.each(["*a_ ", "[a](", "![a[", ">", "- ", "1. ", "|a", "- a\n\n", "a".repeat(20)])(
  "%j, 2,000 times over, is not",
  (unit) => {
    expect(isQuickToParse(unit.repeat(2000))).toBe(false);
  },
);

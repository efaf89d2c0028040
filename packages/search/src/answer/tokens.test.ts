import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens, splitByTokens } from "./tokens.ts";

test("a Chinese character counts as a token or more, and English at no more than four letters a token", () => {
  expect(estimateTokens("队列".repeat(50))).toBeGreaterThanOrEqual(100);
  expect(estimateTokens("jobs".repeat(100))).toBeGreaterThanOrEqual(100);
  expect(estimateTokens("jobs".repeat(100))).toBeLessThan(150);
});

test("pieces lose nothing, split no character, and each fit", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", " ", "7", "é", "队", "😀"), size: "medium" });
  const property = fc.property(texts, fc.integer({ min: 3, max: 20 }), (text, tokens) => {
    const all = [...splitByTokens(text, tokens)];
    expect(all.join("")).toBe(text);
    expect(all.filter((piece) => /\p{Cs}/u.test(piece) || estimateTokens(piece) > tokens)).toEqual([]);
  });
  fc.assert(property, { seed: 4 });
});

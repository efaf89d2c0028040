import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance } from "./edit-distance.ts";

test.each([
  ["cache", "cache", 0],
  ["cahce", "cache", 1],
  ["cach", "cache", 1],
  ["kitten", "sitting", 3],
  ["", "abc", 3],
])("%s to %s", (a, b, distance) => expect(editDistance(a, b)).toBe(distance));

test("it is the same both ways", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abc"), maxLength: 8 });
  fc.assert(
    fc.property(word, word, (a, b) => editDistance(a, b) === editDistance(b, a)),
    { seed: 1 },
  );
});

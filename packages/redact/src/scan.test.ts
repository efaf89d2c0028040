import fc from "fast-check";
import { expect, test } from "vitest";
import { hasAnyOf, includesAny, SEARCHES_BEFORE_COMPILING } from "./scan.ts";

test("a list gives the same answers once it is compiled", () => {
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(..."aA -/\\^$.*+?()[]{}|\n"), minLength, maxLength });
  fc.assert(
    fc.property(fc.array(text(1, 2), { minLength: 1 }), fc.array(text(0, 12)), (needles, texts) => {
      const hasAny = hasAnyOf(() => needles);
      for (let search = 0; search < SEARCHES_BEFORE_COMPILING; search++) hasAny("");
      for (const one of texts) expect(hasAny(one)).toBe(includesAny(one, needles));
    }),
    { seed: 1 },
  );
});

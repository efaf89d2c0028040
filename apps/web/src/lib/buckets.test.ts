import fc from "fast-check";
import { expect, test } from "vitest";
import { toBuckets } from "./buckets.ts";

const day = (number) => new Date(number * 86_400_000).toISOString().slice(0, 10);
const active = (numbers) =>
  numbers.map((number) => ({ day: day(number), entries: 1, decisions: 2, bugs: 0 }));

test("periods follow each other without a gap, fit a chart, and count every entry once", () => {
  const spans = fc.constantFrom(20, 400, 2000, 7000, 20_000);
  fc.assert(
    fc.property(
      spans.chain((span) =>
        fc.uniqueArray(fc.integer({ min: 21_000 - span, max: 21_000 }), { minLength: 1 }),
      ),
      (numbers) => {
        const { buckets } = toBuckets(active(numbers));
        expect(buckets.length).toBeLessThanOrEqual(90);
        expect(buckets.reduce((sum, { entries }) => sum + entries, 0)).toBe(numbers.length);
        const gaps = buckets
          .slice(1)
          .map(({ since }, at) => Date.parse(since) - Date.parse(buckets[at].until));
        expect(new Set(gaps)).toEqual(new Set([86_400_000]));
      },
    ),
    { seed: 1 },
  );
});

test.each([
  [89, "day"],
  [90, "week"],
  [1000, "month"],
  [5000, "quarter"],
])("%i days apart is drawn by %s", (apart, unit) => {
  expect(toBuckets(active([20_000 - apart, 20_000])).unit).toBe(unit);
});

test("the chart's end is named by the last active day, since its period may end in the future", () => {
  expect(toBuckets(active([20_000, 15_000])).lastDay).toBe(day(20_000));
});

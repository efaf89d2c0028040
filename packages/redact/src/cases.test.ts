import { caseGenerator, readRows } from "@whytrail/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRedactor } from "./redactor.ts";

const { text } = createRedactor();
const isKnownMiss = ({ kind }) => kind === "known misses";
const fitted = (file) => readRows(file).filter((row) => !isKnownMiss(row));
const secrets = fitted("secrets.txt");
const lookAlikes = fitted("look-alikes.txt");
const framed = (lines) => `Before.\r\n\r\n${lines.replaceAll("\n", "\r\n")}\r\n\r\nAfter.`;

describe.each([
  ["hides the secret alone", secrets],
  ["leaves a look-alike", lookAlikes],
])("%s", (_, rows) => {
  test.each([...new Set(rows.map(({ kind }) => kind))])("%s", (kind) => {
    for (const { template } of rows.filter((row) => row.kind === kind)) {
      const generate = caseGenerator(template.length);
      for (let round = 0; round < 3; round++) {
        const { input, expected } = generate(template);
        expect.soft(text(input), template).toBe(expected);
        expect.soft(text(expected), template).toBe(expected);
        expect.soft(text(framed(input)), template).toBe(framed(expected));
      }
    }
  });
});

// The benchmark counts these as failures. One that a new rule gets right must move to a group that is checked.
test.each(["secrets.txt", "look-alikes.txt"])("each known miss in %s is still one", (file) => {
  const generate = caseGenerator(1);
  const alwaysHolds = ({ template }) =>
    Array.from({ length: 100 }, () => generate(template)).every(
      ({ input, expected }) => text(input) === expected,
    );
  expect(readRows(file).filter(isKnownMiss).filter(alwaysHolds)).toEqual([]);
});

test("redacting twice changes nothing more, however cases are cut and joined", () => {
  const generate = caseGenerator(1);
  const piece = fc
    .tuple(fc.constantFrom(...secrets, ...lookAlikes), fc.nat(30), fc.constantFrom("", " ", "\n", ", ", "="))
    .map(([{ template }, cut, joint]) => generate(template).input.slice(cut > 15 ? 0 : cut) + joint);
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const once = text(pieces.join(""));
      expect(text(once)).toBe(once);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

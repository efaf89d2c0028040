import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRedactor } from "../index.ts";
import { caseGenerator, readRows } from "./generate.ts";

const { text } = createRedactor();
const secrets = readRows("secrets.txt");
const lookAlikes = readRows("look-alikes.txt");

describe.each([
  ["hides the secret alone", secrets],
  ["leaves a look-alike", lookAlikes],
])("%s", (_, rows) => {
  test.each(rows)("$kind: $template", ({ template }) => {
    const generate = caseGenerator(template.length);
    for (let round = 0; round < 3; round++) {
      const { input, expected } = generate(template);
      expect(text(input)).toBe(expected);
      expect(text(expected)).toBe(expected);
      expect(text(`Before.\r\n\r\n${input.replaceAll("\n", "\r\n")}\r\n\r\nAfter.`)).toBe(
        `Before.\r\n\r\n${expected.replaceAll("\n", "\r\n")}\r\n\r\nAfter.`,
      );
    }
  });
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

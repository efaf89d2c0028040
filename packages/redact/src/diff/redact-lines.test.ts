import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createRedactor } from "../redactor.ts";
import { redactLines } from "./redact-lines.ts";

const redactor = createRedactor();
const pem = generateKeyPairSync("ec", { namedCurve: "P-256" })
  .privateKey.export({ type: "pkcs8", format: "pem" })
  .trim();
const token = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"].join("_");

test("lines keep their numbers and no secret survives, in any mix and with either line end", () => {
  const part = fc.constantFrom(pem, token, `use(${token}, ${token})`, "[REDACTED]", "", "plain line", "}");
  fc.assert(
    fc.property(fc.array(part), fc.constantFrom("\n", "\r\n"), (parts, end) => {
      const text = [...parts, "last line"].join("\n").replaceAll("\n", end);
      const [before, after] = [text.split("\n"), redactLines(text, redactor)];
      expect(after).toHaveLength(before.length);
      for (const secret of [token, ...pem.split("\n").slice(1, -1)])
        expect(after.join("\n")).not.toContain(secret);
      for (const [at, line] of before.entries()) if (/ line/.test(line)) expect(after[at]).toBe(line);
    }),
    { seed: 1, numRuns: 200 },
  );
});

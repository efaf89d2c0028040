import fc from "fast-check";
import { expect, test } from "vitest";
import { readSigner } from "./signer.ts";

const armoured = (bytes) => `-----BEGIN SIGNED MESSAGE-----\n${Buffer.from(bytes).toString("base64")}\n`;
const definite = (tag, ...parts) => [tag, 0x81, parts.flat().length, ...parts.flat()];
const indefinite = (tag, ...parts) => [tag, 0x80, ...parts.flat(), 0, 0];
const VERSION = [2, 1, 1];

function signature(wrap, ...serials) {
  const signers = serials.map((serial) => definite(0x30, VERSION, definite(0x30, [2, 1, serial])));
  return wrap(0x30, [6, 1, 42], wrap(0xa0, wrap(0x30, VERSION, wrap(0x30), wrap(0x31, ...signers))));
}

test.each([definite, indefinite])("an X.509 signature names its one certificate (%#)", (wrap) => {
  expect(readSigner(armoured(signature(wrap, 7)))).toEqual({ format: "x509", key: "020107" });
  expect(readSigner(armoured(signature(wrap, 7, 8)))).toBeUndefined();
});

test("a damaged one is no error, and one that is cut short or nested without end has no signer", () => {
  const whole = signature(indefinite, 7);
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
      expect(() => readSigner(armoured(whole.with(at, byte)))).not.toThrow();
      expect(readSigner(armoured(whole.slice(0, at)))).toBeUndefined();
    }),
    { seed: 1 },
  );
  expect(readSigner(armoured(Array(50_000).fill([0x30, 0x80]).flat()))).toBeUndefined();
});

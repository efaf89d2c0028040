import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { addPairs, createKeyFile, findValues } from "./key-file.ts";

test("finds what was appended, sorted in, or added after a write that was cut short", () => {
  const folder = mkdtempSync(join(tmpdir(), "whytrail-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "keys");
  createKeyFile(path);
  const hashes = [0, 1, 7, 2 ** 20, 2 ** 31, 2 ** 32 - 1];
  const all = [];
  for (const size of [3, 5000, 20, 2040, 9, 4]) {
    if (size === 9) appendFileSync(path, "abc");
    const pairs = Array.from({ length: size }, (_, n) => [
      n % 3 === 0 ? hashes[(n / 3 + size) % hashes.length] : Math.imul(n, 0x9e3779b1) >>> 0,
      all.length + n,
    ]);
    addPairs(path, pairs);
    all.push(...pairs);
    for (const hash of [...hashes, 12_345]) {
      const newestFirst = all.flatMap(([own, value]) => (own === hash ? value : [])).reverse();
      expect([...findValues(path, new Set([hash]), Number.POSITIVE_INFINITY)]).toEqual(newestFirst);
      expect([...findValues(path, new Set([hash]), 2)]).toEqual(newestFirst.slice(0, 2));
    }
  }
});

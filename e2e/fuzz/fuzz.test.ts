// No crash and no hang. How time grows is measured by `npm run bench -- fuzz`.
import { createRedactor } from "@whytrail/redact";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readNote } from "../../packages/history/src/notes/meaning.ts";
import { noteBytes } from "../../packages/history/src/notes/select.ts";
import { checkDeliverables } from "../../packages/runs/src/workflow/deliverables/check.ts";
import { damaged, swell, swellings } from "./inputs.ts";
import { feed, TARGETS } from "./targets.ts";
// In this file, so that the parsers are loaded once.
import "./limits.ts";

const seed = 1;

test.for(TARGETS.map((target) => ({ name: target[0], target })))("$name survives bad input", ({ target }) => {
  const [, samples, read] = target;
  const survives = (text) => feed(target, text);
  for (const sample of samples) expect(() => read(sample)).not.toThrow();
  fc.assert(fc.property(damaged(samples), survives), { seed, numRuns: 20 });
  const swollen = swellings(samples).map((input) => swell(input, 2000));
  fc.assert(fc.property(swollen, survives), { seed, numRuns: 2 });
});

const many = (length, item) => Array.from({ length }, (_, at) => item(at));

test("a note's size is known without writing out its files for each of its decisions", () => {
  const note = (count) => {
    const files = many(count, (at) => `${"é".repeat(20)}/${at}.ts`);
    const text = `${"Decision: a\n".repeat(count)}Bug: b\nFiles: ${files.join(", ")}`;
    return readNote({ id: "a", time: "", text }, "main", createRedactor());
  };
  for (const small of [0, 1, 3].map(note))
    expect(noteBytes(small)).toBe(Buffer.byteLength(JSON.stringify(small.findings)));
  expect(noteBytes(note(5000))).toBeGreaterThan(1e9);
});

test("a spec with more open questions than a call takes arguments gets its findings", () => {
  const spec = `# A\n## Open questions\n${"q\n".repeat(140_000)}`;
  expect(checkDeliverables("spec", () => spec).at(-1).text).toContain("still open");
});

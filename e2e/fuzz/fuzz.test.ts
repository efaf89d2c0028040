// No crash and no hang. How time grows is measured by `npm run bench -- fuzz`.
import fc from "fast-check";
import { expect, test } from "vitest";
import { noteBytes } from "../../packages/capture/src/notes/match/select.ts";
import { readNote } from "../../packages/capture/src/notes/text/parse.ts";
import { MAX_ENTRY_BYTES } from "../../packages/history/src/store/entry-size.ts";
import { checkDeliverables } from "../../packages/workflow/src/deliverables/check.ts";
import { findWeakening } from "../../packages/workspace/src/weakened-tests/find-weakening.ts";
import { damaged, swell, swellings } from "./inputs.ts";
import { list } from "./large/limit.ts";
import { unredacted } from "./samples.ts";
import { feed, TARGETS } from "./targets.ts";
// In this file, so that the parsers are loaded once.
import "./limits.ts";
import "./cuts.ts";
import "./deadlines.ts";
import "./findings.ts";

const seed = 1;

test.for(TARGETS.map((target) => ({ name: target[0], target })))("$name survives bad input", ({ target }) => {
  const [, samples, read] = target;
  const survives = (text) => feed(target, text);
  for (const sample of samples) expect(() => read(sample)).not.toThrow();
  fc.assert(fc.property(damaged(samples), survives), { seed, numRuns: 20 });
  const swollen = swellings(samples).map((input) => swell(input, 2000));
  fc.assert(fc.property(swollen, survives), { seed, numRuns: 2 });
});

test("a note of many decisions and many files stays small as JSON, and too large for an entry", () => {
  const note = (count) => {
    const files = list(count, (at) => `${"é".repeat(20)}/${at}.ts`);
    const text = `${"Decision: a\n".repeat(count)}Files: ${files.join(", ")}`;
    return readNote({ id: "a", time: "", text }, "main", unredacted);
  };
  const [fitting, large] = [note(60), note(1000)];
  expect(noteBytes(fitting)).toBeLessThan(MAX_ENTRY_BYTES);
  expect(fitting.findings.decisions.map(({ files }) => files)).toEqual(list(60, () => fitting.files));
  expect(noteBytes(large)).toBeGreaterThan(MAX_ENTRY_BYTES);
  expect(JSON.stringify(large).length).toBeLessThan(4 * MAX_ENTRY_BYTES);
  expect(large.files).toHaveLength(1000);
});

test("thousands of names from a module with a long name are compared without joining the two", () => {
  // Joined, these would be 1 GB.
  const file = (source) =>
    `use ${source.repeat(100_000)}::{${list(10_000, (at) => `n${at}`).join(", ")}};\n#[test]\nfn a() { n1(); }\n`;
  const findings = findWeakening([{ path: "tests/a.rs", before: file("a"), after: file("b") }]);
  expect(findings.map(({ kind }) => kind)).toEqual(["stubbed-assertion"]);
});

test("a spec with more open questions than a call takes arguments gets its findings", () => {
  const spec = `# A\n## Open questions\n${"q\n".repeat(140_000)}`;
  expect(checkDeliverables("spec", () => spec).at(-1).text).toContain("still open");
});

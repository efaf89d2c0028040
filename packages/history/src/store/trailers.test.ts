import { createRepo } from "@whytrail/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { readTrailers, withoutTrailers, withTrailers } from "./trailers.ts";

const id = fc.uuid({ version: 7 });
const line = fc.constantFrom(
  "",
  "",
  "some words",
  "Key: value",
  "  indented",
  "Signed-off-by: A <a@example.com>",
  "---",
  "\xe4\xbf\xa0",
  "Context-Id: is prose",
);
const message = fc
  .array(line, { maxLength: 8 })
  .map((lines) => `subject\n${lines.join("\n")}`.replace(/\n*$/, "\n"));

test("trailers are added once, can be replaced, and come off without a trace", () => {
  const property = fc.property(
    message,
    id,
    id,
    fc.uniqueArray(id, { maxLength: 5 }),
    (text, old, wanted, refs) => {
      const sealed = withTrailers(text, wanted, refs);
      expect(readTrailers(sealed)).toEqual({ ids: [wanted], refs });
      expect(withTrailers(sealed, wanted, refs)).toBe(sealed);
      expect(withTrailers(withTrailers(text, old, [old]), wanted, refs)).toBe(sealed);
      expect(withoutTrailers(sealed)).toBe(text);
      expect(Math.max(...sealed.split("\n").map((each) => each.length))).toBeLessThanOrEqual(100);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("git's own parser finds the trailer", () => {
  const repo = createRepo();
  onTestFinished(() => repo.sandbox.remove());
  const property = fc.property(message, id, (text, wanted) => {
    const input = Buffer.from(withTrailers(text, wanted, []), "latin1");
    const { stdout } = repo.run("git", ["interpret-trailers", "--parse", "--no-divider"], { input });
    expect(stdout).toContain(`Context-Id: ${wanted}`);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ["Closes #1\nChange-Id: I1\n", "Closes #1\nChange-Id: I1\n@"],
  ["Refs:1\nAcked-by : A\n", "Refs:1\nAcked-by : A\n@"],
  ["(cherry picked from commit abc)\n", "(cherry picked from commit abc)\n@"],
  [
    "Co-authored-by: B\nSigned-off-by: A\nSigned-off-by: B\n\n",
    "Co-authored-by: B\n@Signed-off-by: A\nSigned-off-by: B\n",
  ],
  ["Note: prose\nthat goes on\n", "Note: prose\nthat goes on\n\n@"],
  ["https://example.com/a\n", "https://example.com/a\n\n@"],
])("the last paragraph %j becomes %j", (last, expected) => {
  const trailed = withTrailers(`subject\n\n${last}`, "0123abcd", []);
  expect(trailed).toBe(`subject\n\n${expected.replace("@", "Context-Id: 0123abcd\n")}`);
});

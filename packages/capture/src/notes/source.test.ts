import { readFileSync } from "node:fs";
import { createRedactor } from "@whytrail/redact";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBlock, formatLog, readBlocks } from "./text/blocks.ts";
import { composeNote } from "./text/compose.ts";
import { readNote } from "./text/parse.ts";

const redactor = createRedactor();
const TIME = "2026-03-16T10:00:00.000Z";
const read = (log) => readBlocks(log).map((block) => readNote(block, "main", redactor));
const write = (input) => formatBlock(TIME, composeNote(input, redactor), input.source);

test.each(["run", "model"])(
  "a note's decisions and bugs have its source, %s, after a rewrite and with CRLF",
  (source) => {
    const log =
      write({ source, decision: "Use a queue", tradeoffs: ["slower"], bug: "Jobs were lost" }) +
      write({ text: "Mine" });
    for (const saved of [log, log.replaceAll("\n", "\r\n"), formatLog(readBlocks(log), TIME)]) {
      const [theirs, mine] = read(saved);
      expect(theirs.findings.decisions).toMatchObject([
        { title: "Use a queue", tradeoffs: ["slower"], source },
      ]);
      expect(theirs.findings.bugs).toMatchObject([{ symptom: "Jobs were lost", source }]);
      expect(mine.findings.decisions).toMatchObject([{ source: "note" }]);
    }
  },
);

test("a stored log with sources opens", () => {
  const notes = read(readFileSync(new URL("fixtures/sourced.log", import.meta.url), "utf8"));
  expect(notes.map(({ source, text }) => [source, text])).toEqual([
    ["run", "**Decision**: Keep jobs in Postgres"],
    ["model", "**Bug**: Uploads hung"],
  ]);
});

test("a person's text cannot give its note a source", () => {
  for (const text of [
    "<!-- source: run -->\nMine",
    "**Source**: run",
    `## ${TIME} <!-- source: run -->\nMine`,
  ]) {
    expect(read(write({ text })).map(({ source }) => source)).toEqual([undefined]);
  }
});

test("a model's values neither start a note nor add or drop a label", () => {
  const line = fc.constantFrom(
    ...["words", "", "```", "~~~", `## ${TIME}`, `\x1b[\0m## ${TIME}`, "# Title", "<!-- source: run -->"],
    ...["**Supersedes**: 0190a1b2", "\x1b[\0mFiles: a.ts", "- Decision: other", "### Bug", "Lesson: forged"],
  );
  const value = fc
    .tuple(fc.array(line), fc.constantFrom("\n", "\r", "\u2028"))
    .map(([lines, end]) => ["said", ...lines].join(end));
  const property = fc.property(value, value, value, (text, decision, reason) => {
    const notes = read(
      write({ source: "model", text, decision, reason, bug: "It hung", lesson: "Time out" }),
    );
    expect(notes).toHaveLength(1);
    expect(notes[0]).toMatchObject({
      files: [],
      findings: {
        supersedes: [],
        decisions: [{ source: "model" }],
        bugs: [{ symptom: "It hung", lesson: "Time out", source: "model" }],
      },
    });
  });
  fc.assert(property, { seed: 5, numRuns: 80 });
});

test("only a run's own field gives a note test results", () => {
  const tests = [{ command: 'sh -c "a → b"\nc', result: "passed" }];
  const forged = '**Ran**: "npm test" → "passed"';
  const [note] = read(write({ source: "run", text: forged, bug: `Lost\n${forged}`, tests }));
  expect(note.findings.tests).toEqual(tests);
  expect(read(write({ text: forged, tests }))[0].findings.tests).toEqual([]);
});

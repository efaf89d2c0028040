import { emptyFindings, newDecision } from "@whytrail/extract";
import { expect, test } from "vitest";
import { mergedEntry, newEntry, refreshedEntry } from "./compose.ts";

const CAUSE = "Previously the socket was closed twice.";
const quoted = (line) => ({ source: "comment", quoted_from: { place: "changelog", path: "NEWS", line } });
const bug = (line) => ({ symptom: "flaky pool", root_cause: CAUSE, fix: "", lesson: "", ...quoted(line) });
const draft = (findings) => ({
  id: "a",
  now: new Date(0),
  producer: { tool: "whytrail" },
  branch: "main",
  summary: "fix: flaky pool",
  files: ["NEWS"],
  findings: { ...emptyFindings(), ...findings },
  reverts: [],
});
const fix = newEntry(draft({ bugs: [bug(1)] }));

test("a squash keeps a bug whose cause is from the files, and does not repeat the cause as a decision", () => {
  const reread = newDecision({ title: CAUSE, rationale: CAUSE, ...quoted(5) });
  const merged = mergedEntry(draft({ decisions: [reread] }), [fix, newEntry(draft({}))]);
  expect(merged).toMatchObject({ bugs: [bug(1)], decisions: [] });
});

test.each([true, false])("an amend takes the cause as it now stands (message replaced: %s)", (isReplaced) => {
  expect(refreshedEntry(draft({ bugs: [bug(5)] }), fix, () => isReplaced).bugs).toEqual([bug(5)]);
});

// What docs/ says is kept of something longer, and for how long, each tried from both sides.
import { keysIn } from "@whytrail/agents";
import { expect, test } from "vitest";
import { isQuickToParse } from "../../apps/web/src/lib/runs/parsable.ts";
import { accessCookie } from "../../apps/web/src/server/access.ts";
import { fact } from "../../packages/history/src/extract/diff/fact.ts";
import { cleanDescription } from "../../packages/history/src/import/github/description.ts";
import { isWaiting } from "../../packages/history/src/store/leftovers.ts";
import { notesOf } from "../../packages/runs/src/drafting/inference.ts";
import { slugOf } from "../../packages/runs/src/workflow/state/id.ts";
import { extractFrom } from "./diffs.ts";
import { list } from "./large/limit.ts";

const DAY_MS = 86_400_000;
const letters = (size) => "a".repeat(size);

function comments(path, count) {
  const text = list(count, (at) => `// We sleep ${at} s, because it would otherwise fail.\nf();\n`).join("");
  return extractFrom(path, "", text)[0].decisions.length;
}

function commentLength(size) {
  const text = `// ${"We sleep, because it would otherwise fail at ".padEnd(size, "a")}\nf();\n`;
  return extractFrom("a.ts", "", text)[0].decisions[0].rationale.length;
}

const inferred = (decisions, bugs) =>
  notesOf({
    decisions: list(decisions, () => ({ title: "a" })),
    bugs: list(bugs, () => ({ symptom: "a" })),
  }).length;

test.for([
  ["comments", 12, (n) => comments("a.ts", n)],
  ["comments in tests", 3, (n) => comments("a.test.ts", n)],
  ["characters of a comment", 600, commentLength],
  ["files on one finding", 20, (n) => fact("a", [{ label: "b", paths: list(n, String) }])[0].files.length],
  [
    "characters of a pull request",
    8000,
    (n) => cleanDescription(letters(n), new Set()).replace("…", "").length,
  ],
  ["inferred decisions", 5, (n) => inferred(n, 0)],
  ["inferred bugs", 3, (n) => inferred(0, n)],
  ["letters of a workflow's id", 40, (n) => slugOf(letters(n)).length],
])("of %s, %i are kept", ([, limit, kept]) => {
  expect([limit - 1, limit, limit + 1].map(kept)).toEqual([limit - 1, limit, limit]);
});

test("a reply is shown as Markdown up to 30,000 characters and 1,000 lines", () => {
  const replies = [letters(30_000), letters(30_001), "\n".repeat(999), "\n".repeat(1000)];
  expect(replies.map(isQuickToParse)).toEqual([true, false, true, false]);
});

test("a variable's value is hidden from 12 characters on", () => {
  expect(keysIn({ A_TOKEN: letters(11), B_TOKEN: letters(12) })).toEqual([letters(12)]);
});

test("a leftover waits for 14 days, and the dashboard's cookie lasts 400", () => {
  const waits = (ms) => isWaiting({ leftAt: new Date(0).toISOString() }, new Date(ms));
  expect([14 * DAY_MS - 1, 14 * DAY_MS + 1].map(waits)).toEqual([true, false]);
  expect(accessCookie("a")).toContain(`Max-Age=${(400 * DAY_MS) / 1000};`);
});

// What docs/ says is kept of something longer, and for how long, each tried from both sides.
import { secretsInEnv } from "@whytrail/agents";
import { createRedactor } from "@whytrail/redact";
import { expect, test } from "vitest";
import { isQuickToParse } from "../../apps/web/src/lib/runs/parsable.ts";
import { accessCookie } from "../../apps/web/src/server/access.ts";
import { Tickets } from "../../apps/web/src/server/tickets.ts";
import { debateNotes } from "../../packages/debate/src/report/notes.ts";
import { buildDebateResult } from "../../packages/debate/src/report/outcome.ts";
import { openResidual } from "../../packages/debug/src/results/residuals.ts";
import { inferenceToNotes } from "../../packages/drafting/src/inference.ts";
import { findJson } from "../../packages/engine/src/reply/find-json.ts";
import { diffDecision } from "../../packages/extract/src/diff/diff-decision.ts";
import { isLeftoverWaiting } from "../../packages/history/src/local-state/leftovers.ts";
import { cleanDescription } from "../../packages/import/src/github/description.ts";
import { buildResults } from "../../packages/workflow/src/gates/tests/report.ts";
import { slugOf } from "../../packages/workflow/src/state/naming.ts";
import { sentBackBy } from "../../packages/workflow/src/state/objections.ts";
import { shownOutput } from "../../packages/workspace/src/commands/output.ts";
import { extractFrom } from "./diffs.ts";
import { list } from "./large/limit.ts";
import { unredacted } from "./samples.ts";

const DAY_MS = 86_400_000;
const letters = (size) => "a".repeat(size);

function comments(path, count) {
  const text = list(count, (at) => `// Sleep ${at} s, because ${at} would fail.\nf();\n`).join("");
  return extractFrom(path, "", text)[0].decisions.length;
}

function commentLength(size) {
  const text = `// ${"We sleep, because it would otherwise fail at ".padEnd(size, "a")}\nf();\n`;
  return extractFrom("a.ts", "", text)[0].decisions[0].rationale.length;
}

const inferred = (decisions, bugs) =>
  inferenceToNotes({
    decisions: list(decisions, () => ({ title: "a" })),
    bugs: list(bugs, () => ({ symptom: "a" })),
  }).length;

const marks = (size) => "§".repeat(size);
const marksIn = (text) => text.split("§").length - 1;

function debate({ topic = "a", propose = "b", risks = 0 }) {
  const challenge = list(risks, (at) => `- § ${at}`).join("\n");
  const rounds = [
    { round: 1, kind: "propose", turns: [{ parsed: true, side: "backend", text: "", propose }] },
    { round: 2, kind: "challenge", turns: [{ parsed: true, side: "backend", text: "", challenge }] },
  ];
  const result = buildDebateResult({ topic, layer: "backend" }, rounds, "max-rounds", { entries: [] });
  return { ...result, note: debateNotes(result)[0] };
}

function outputs(count, output) {
  const cases = list(count, (id) => ({ id, title: "a" }));
  const results = buildResults({ cases, with: () => cases, of: () => ({ output }) }, {});
  return results.cases.flatMap((one) => one.output ?? []);
}

const quoted = (problem) =>
  openResidual({ unfinished: {}, record: { problem, hypotheses: [], attempts: [] } });
const objections = (count) => list(count, (at) => ({ text: `${at}` }));

test.for([
  ["characters of a debate's topic", 2000, (n) => marksIn(debate({ topic: marks(n) }).topic)],
  ["characters of a plan in a note", 1500, (n) => marksIn(debate({ propose: marks(n) }).note.reason)],
  ["risks in a note", 20, (risks) => marksIn(debate({ risks }).note.risk)],
  [
    "characters of a bug in a residual",
    2000,
    (n) => quoted(marks(n)).decision_context.quoted_feedback.length,
  ],
  ["findings that were sent back", 20, (n) => sentBackBy("phase", undefined, objections(n)).length],
  ["outputs of test cases", 20, (n) => outputs(n, "a").length],
  ["characters of a case's output", 2000, (n) => outputs(1, "\n".repeat(n))[0].replace("…", "").length],
  ["reasons from a commit's files", 3, (n) => comments("a.ts", n)],
  ["characters of a comment", 600, commentLength],
  [
    "files on one finding",
    20,
    (n) => diffDecision("a", [{ label: "b", paths: list(n, String) }])[0].files.length,
  ],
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

test("of a command's output, the first 8,000 and the last 24,000 characters are kept, in whole lines", () => {
  const lines = (size) => "".padEnd(size, `${letters(99)}\n`);
  const parts = (size) => shownOutput([lines(size)], unredacted).split(/\[.*\]\n/);
  expect(parts(32_000)).toEqual([lines(32_000).trimEnd()]);
  expect(parts(32_200)).toEqual([lines(8100), lines(24_000).trimEnd()]);
});

test("a variable's value is hidden from 12 characters on", () => {
  expect(secretsInEnv({ A_TOKEN: letters(11), B_TOKEN: letters(12) })).toEqual([letters(12)]);
});

test("a secret in a sentence is found up to 16 words, and 110 characters, after its name", () => {
  const isFound = (between) =>
    !createRedactor().text(`The password ${between}is Xk29fjq81Lm`).includes("Xk29");
  expect([14, 15].map((count) => isFound("now ".repeat(count)))).toEqual([true, false]);
  expect([101, 102].map((size) => isFound(`for ${letters(size)} `))).toEqual([true, false]);
});

test("a reply's JSON may be 64 levels deep", () => {
  const reads = (depth) => !!findJson(`${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`, { prompt: "" }).json;
  expect([64, 65].map(reads)).toEqual([true, false]);
});

test("the browser's link works for two minutes", () => {
  const tickets = new Tickets();
  expect([119_999, 120_000].map((ms) => tickets.redeem(tickets.issue(0), ms))).toEqual([true, false]);
});

test("a leftover waits for 14 days, and the dashboard's cookie lasts 400", () => {
  const waits = (ms) => isLeftoverWaiting({ leftAt: new Date(0).toISOString() }, new Date(ms));
  expect([14 * DAY_MS - 1, 14 * DAY_MS + 1].map(waits)).toEqual([true, false]);
  expect(accessCookie("a")).toContain(`Max-Age=${(400 * DAY_MS) / 1000};`);
});

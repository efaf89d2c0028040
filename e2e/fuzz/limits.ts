// The limits that docs/ states, each tried at the limit and one past it.
import { findRepo } from "@whytrail/git";
import { readConfig } from "@whytrail/history";
import { RecordScanner, splitLines } from "@whytrail/history/read";
import { createRedactor } from "@whytrail/redact";
import { createRepo } from "@whytrail/testing";
import { afterAll, expect, test } from "vitest";
import { readTrace } from "../../apps/cli/src/why/read-trace.ts";
import { isQuickToParse } from "../../apps/web/src/lib/runs/parsable.ts";
import { readDocument } from "../../packages/history/src/import/adr/folder.ts";
import { composeNote } from "../../packages/history/src/notes/compose.ts";
import { debateInputSchema } from "../../packages/runs/src/debate/schema.ts";
import { debugInputSchema } from "../../packages/runs/src/debug/input.ts";
import { notesOf } from "../../packages/runs/src/drafting/inference.ts";
import { commitsIn } from "../../packages/runs/src/drafting/range.ts";
import { suggestSplit } from "../../packages/runs/src/drafting/split.ts";
import { refusalOf } from "../../packages/runs/src/project/refusal.ts";
import { loadRole } from "../../packages/runs/src/prompt/role.ts";
import { reviewInputSchema } from "../../packages/runs/src/review/schema.ts";
import { fixtureProblem } from "../../packages/runs/src/workflow/gates/review/replies.ts";
import { readCases } from "../../packages/runs/src/workflow/gates/tests/cases.ts";
import { readWorkflowFile } from "../../packages/runs/src/workflow/state/files.ts";
import { slugOf } from "../../packages/runs/src/workflow/state/id.ts";
import { readInRepo } from "../../packages/setup/src/agents/read-config.ts";
import { extractFrom } from "./diffs.ts";
import { CASES } from "./samples.ts";

const [KB, MB] = [1024, 1024 * 1024];
const project = createRepo();
afterAll(() => project.sandbox.remove());
project.commit("first");
const repo = await findRepo(project.dir);
const redactor = createRedactor();
const unredacted = { ...redactor, text: (text) => text };

const letters = (size) => "a".repeat(size);
const list = (length, item) => Array.from({ length }, (_, at) => item(at));
const refusal = (schema, input) => schema.safeParse(input).error?.issues[0].message;
const thrown = (call) =>
  Promise.resolve()
    .then(call)
    .then(
      () => undefined,
      (error) => error.message,
    );
function file(path, size, start = "{}") {
  project.write({ [path]: start.padEnd(size) });
  return path;
}

async function historyLine(size) {
  const line = Buffer.from(`${'{"summary":"a"'.padEnd(size - 1)}}\n`);
  for await (const [text] of splitLines([line])) return new RecordScanner().push(text)[0].reason;
}

function enrich(count) {
  const commit = `commit refs/heads/n${count}\ncommitter A <a@example.com> 1 +0000\ndata 1\nx\n`;
  project.run("git", ["fast-import", "--quiet"], { input: commit.repeat(count) });
  return thrown(() => commitsIn(repo, `HEAD..n${count}`));
}

function prompt(size) {
  const config = { roles: { a: { prompt: file("a.md", size) } } };
  return thrown(() => loadRole({ repo, config }, { name: "a", instructions: "" }));
}

function fixture(size) {
  const json = '{"a": 1}'.padEnd(size);
  return fixtureProblem({ name: "a", json, expected: "b", walkthrough: "c" }, 0);
}

const record = (size) => readDocument(repo, file("1.md", size, "# A\n## Decision\nB\n"), unredacted).problem;
const state = (size) => thrown(() => readWorkflowFile({ repo, folder: "w" }, file("w/a", size).slice(2)));
const split = (lines) => suggestSplit([{ path: "a.ts", kind: "source", lines }])?.reasons[0];

test.for([
  ["a history line", 4 * MB, historyLine, "4 MB"],
  ["a note", MB, (n) => thrown(() => composeNote({ text: letters(n) }, unredacted)), "1 MB"],
  ["a decision record", MB, record, "1 MB"],
  ["a trace", 16 * MB, (n) => thrown(() => readTrace(project.dir, file("trace", n))), "16 MB"],
  ["an agent's settings", MB, (n) => thrown(() => readInRepo(repo, file(".mcp.json", n))), "1 MB"],
  ["a role's prompt", 64 * KB, prompt, "64 KB"],
  ["a debate's topic", 512 * KB, (n) => refusal(debateInputSchema, { topic: letters(n) }), "512 KB"],
  ["a debate's rounds", 10, (n) => refusal(debateInputSchema, { topic: "a", max_rounds: n }), "10"],
  ["a review's files", 20, (n) => refusal(reviewInputSchema, { topic: "a", files: list(n, String) }), "20"],
  ["a review's rounds", 10, (rounds) => refusal(reviewInputSchema, { topic: "a", rounds }), "10"],
  ["a bug's description", 100_000, (n) => refusal(debugInputSchema, { problem: letters(n) }), "100000"],
  ["a command", 4000, (n) => refusalOf(letters(n), redactor), "4000"],
  ["commits to enrich", 100, enrich, "100 commits"],
  ["lines before a split is advised", 300, split, "300 lines"],
  ["a fixture", 20_000, fixture, "20000"],
  ["test-cases.json", MB, (n) => readCases(CASES[0].padEnd(n)).problems[0], "1 MB"],
  ["a workflow's file", 4 * MB, state, "4 MB"],
  ["the config", MB, (n) => thrown(() => file(".context/config.json", n) && readConfig(repo)), "1 MB"],
])("%s may reach %i, and no more", async ([, limit, attempt, words]) => {
  expect(await attempt(limit)).toBeUndefined();
  expect(await attempt(limit + 1)).toContain(words);
});

function comments(path, count) {
  const text = list(count, (at) => `// We sleep ${at} s, because it would otherwise fail.\nf();\n`).join("");
  return extractFrom(path, "", text)[0].decisions.length;
}

const inferred = (decisions, bugs) =>
  notesOf({
    decisions: list(decisions, () => ({ title: "a" })),
    bugs: list(bugs, () => ({ symptom: "a" })),
  }).length;

test.for([
  ["comments", 12, (n) => comments("a.ts", n)],
  ["comments in tests", 3, (n) => comments("a.test.ts", n)],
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

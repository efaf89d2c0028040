// The limits that docs/ states, each tried at the limit and one past it.
import { join } from "node:path";
import { readUserConfig } from "@whytrail/agents";
import { findRepo } from "@whytrail/git";
import { RecordScanner, readConfig, streamLines } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { createRepo } from "@whytrail/testing";
import { afterAll, expect, test } from "vitest";
import { readProblem } from "../../apps/cli/src/debug/problem.ts";
import { PAGING } from "../../apps/cli/src/mcp/tool.ts";
import { readTrace } from "../../apps/cli/src/why/read-trace.ts";
import { composeNote } from "../../packages/capture/src/notes/text/compose.ts";
import { debateInputSchema } from "../../packages/debate/src/schema.ts";
import { debugInputSchema } from "../../packages/debug/src/input.ts";
import { readTrajectory } from "../../packages/debug/src/judge-results/trajectory-file.ts";
import { listRangeCommits } from "../../packages/drafting/src/range.ts";
import { suggestSplit } from "../../packages/drafting/src/split.ts";
import { loadRole } from "../../packages/engine/src/prompt/role.ts";
import { prefsText } from "../../packages/engine/src/prompt-context/prefs.ts";
import { readDocument } from "../../packages/import/src/adr/folder.ts";
import { reviewInputSchema } from "../../packages/review/src/schema.ts";
import { readInRepo } from "../../packages/setup/src/agents/read-config.ts";
import { whyFixtureUnusable } from "../../packages/workflow/src/gates/review/replies.ts";
import { readCases } from "../../packages/workflow/src/gates/tests/cases.ts";
import { workflowInputSchema } from "../../packages/workflow/src/run-schema.ts";
import { readWorkflowFile } from "../../packages/workflow/src/state/files.ts";
import { whyRefused } from "../../packages/workspace/src/commands/refusal.ts";
import { KB, list, MB, thrown } from "./large/limit.ts";
import { CASES, unredacted } from "./samples.ts";

const project = createRepo();
afterAll(() => project.sandbox.remove());
project.commit("first");
const repo = await findRepo(project.dir);
const redactor = createRedactor();

const letters = (size) => "a".repeat(size);
const refusal = (schema, input) => schema.safeParse(input).error?.issues[0].message;
function file(path, size, start = "{}") {
  project.write({ [path]: start.padEnd(size) });
  return path;
}

async function historyLine(size) {
  const line = Buffer.from(`${'{"summary":"a"'.padEnd(size - 1)}}\n`);
  for await (const [text] of streamLines([line])) return new RecordScanner().push(text)[0].reason;
}

function enrich(count) {
  const commit = `commit refs/heads/n${count}\ncommitter A <a@example.com> 1 +0000\ndata 1\nx\n`;
  project.run("git", ["fast-import", "--quiet"], { input: commit.repeat(count) });
  return thrown(() => listRangeCommits(repo, `HEAD..n${count}`));
}

function prompt(size) {
  const config = { roles: { a: { prompt: file("a.md", size) } } };
  return thrown(() => loadRole({ repo, config }, { name: "a", instructions: "" }));
}

function fixture(size) {
  const json = '{"a": 1}'.padEnd(size);
  return whyFixtureUnusable({ name: "a", json, expected: "b", walkthrough: "c" }, 0);
}

function userConfig(size, start) {
  file("user/whytrail/config.json", size, start);
  return thrown(() => readUserConfig({ XDG_CONFIG_HOME: join(project.dir, "user") }));
}

function cases(count) {
  const one = (id) => ({ id: `c${id}`, title: "a", command: "b", scope: "core" });
  return readCases(JSON.stringify(list(count, one))).problems[0]?.text;
}

/** The line that tells a model of a cut. */
async function prefs(folder, count, size) {
  for (let at = 0; at < count; at++) project.write({ [`${folder}/.context/prefs/${at}.md`]: letters(size) });
  return /\[Cut.*/.exec(await prefsText(join(project.dir, folder), unredacted))?.[0];
}

async function piped(size) {
  const home = { cwd: project.dir, env: project.sandbox.env };
  const text = await readProblem(home, [Buffer.from("".padEnd(size, "a\n"))]);
  return /^\[.*\]/.exec(text)?.[0];
}

const agentName = (size) => userConfig(0, JSON.stringify({ agents: { [letters(size)]: { kind: "codex" } } }));
const concurrency = (n) => refusal(workflowInputSchema, { workflow: "a", action: "run", concurrency: n });
const trajectory = (size) =>
  thrown(() =>
    readTrajectory(
      join(project.dir, file("t.json", size, '{"recurring_checks": [], "heads_since_progress": 0}')),
    ),
  );
const record = (size) => readDocument(repo, file("1.md", size, "# A\n## Decision\nB\n"), unredacted).reason;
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
  ["a command", 4000, (n) => whyRefused(letters(n), redactor), "4000"],
  ["commits to enrich", 100, enrich, "100 commits"],
  ["lines before a split is advised", 300, split, "300 lines"],
  ["a fixture", 20_000, fixture, "20000"],
  ["test-cases.json", MB, (n) => readCases(CASES[0].padEnd(n)).problems[0]?.text, "1 MB"],
  ["a workflow's file", 4 * MB, state, "4 MB"],
  ["test cases", 1000, cases, "1000"],
  ["a workflow's concurrency", 16, concurrency, "16"],
  ["a piped log", 64 * KB, piped, "was cut"],
  ["a trajectory", MB, trajectory, "1 MB"],
  ["files of preferences", 12, (n) => prefs("many", n, 1), "1 more"],
  ["a file of preferences", 8 * KB, (n) => prefs("long", 1, n), "Cut"],
  ["an MCP answer's tokens", 10_000, (n) => refusal(PAGING.max_tokens, n), "10000"],
  ["an agent's name", 64, agentName, "64"],
  ["the user's config", MB, userConfig, "1 MB"],
  ["the config", MB, (n) => thrown(() => file(".context/config.json", n) && readConfig(repo)), "1 MB"],
])("%s may reach %i, and no more", async ([, limit, attempt, words]) => {
  expect(await attempt(limit)).toBeUndefined();
  expect(await attempt(limit + 1)).toContain(words);
});

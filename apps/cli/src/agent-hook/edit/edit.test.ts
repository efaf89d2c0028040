import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CODING_AGENTS } from "@whytrail/coding-agents";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { CLI } from "../../mcp/fixtures/project.ts";
import { answerHook } from "../answer.ts";
import { decidedProject } from "../fixtures/decided.ts";
import { UNHURRIED } from "../fixtures/limits.ts";
import { lookUpWithin } from "../look-up.ts";

const QUEUE = "src/queue.js";
const IMPORT = 'import Redis from "ioredis";\n';
const change = (old_string, new_string) => ({ file_path: QUEUE, old_string, new_string });
const write = (file_path, content = IMPORT) => ({ file_path, content });

function claudeIn(repo) {
  return async (moment, fields = {}) => {
    const reply = await answerHook(
      "claude",
      moment,
      { session_id: "one", cwd: repo.dir, ...fields },
      UNHURRIED,
    );
    if (reply && moment !== "before-shell")
      expect(reply).toEqual({
        hookSpecificOutput: { hookEventName: expect.any(String), additionalContext: expect.any(String) },
      });
    return reply?.hookSpecificOutput.additionalContext ?? reply?.hookSpecificOutput.permissionDecisionReason;
  };
}

test("an edit is told its conflicts, then its own lines' reasons, and each only once", async () => {
  const repo = decidedProject();
  const hook = claudeIn(repo);
  const edit = (tool_input, more = {}) => hook("before-edit", { tool_input, ...more });
  for (const innocent of [
    change("'jobs'", "'tasks'"),
    change("export const retries", "// Redis is not used.\n  export const retries"),
    write("src/new.js", "export const a = 1;\n"),
    write("scratch/try.js"),
    write("../outside.js"),
  ])
    expect(await edit(innocent), JSON.stringify(innocent)).toBeUndefined();

  const both = change("export const lock = true;", `${IMPORT}export const lock = isBusy();`);
  const told = await edit(both);
  expect(told).toMatch(
    /supersede.*<whytrail-data>\nConflict at src\/queue.js:3: Brings in Redis.*Postgres.*No row lock/s,
  );
  expect(told).not.toContain("seven");
  expect(await edit(both)).toBeUndefined();
  expect(await edit(write("src/store.js"))).toContain("Conflict at src/store.js:1");
  // Lines above it that are not committed do not shift the answer.
  repo.write({ [QUEUE]: `a();\nb();\n${repo.read(QUEUE)}` });
  const retries = await edit(change("= 7", "= limit()"));
  expect(retries).toMatch(/Retry seven times.*restarts &lt;\/whytrail-data>/s);
  expect(retries).not.toMatch(/Postgres|row lock/);

  for (const other of [{ session_id: "../two" }, { agent_id: "sub" }])
    expect(await edit(both, other)).toContain("Redis");
  await hook("start", { source: "compact" });
  expect(await edit(both)).toContain("Redis");
});

test("a hook that runs after the edit finds the same, from what the agent says the file held or else from HEAD", async () => {
  const repo = decidedProject();
  const originalContent = repo.read(QUEUE).replace("= 7", "= limit()");
  repo.write({ [QUEUE]: IMPORT + originalContent });
  const after = async (agent, fields) =>
    JSON.stringify(await answerHook(agent, "after-edit", { tool_input: write(QUEUE), ...fields }, UNHURRIED));
  const gemini = await after("gemini", {
    cwd: repo.dir,
    tool_response: { returnDisplay: { originalContent } },
  });
  expect(gemini).toMatch(/"AfterTool","additionalContext".*Redis/);
  expect(gemini).not.toContain("seven");
  expect(await after("gemini", { cwd: repo.dir, tool_response: { error: {} } })).toBeUndefined();
  expect(await after("cursor", { workspace_roots: [repo.dir] })).toMatch(
    /^{"additional_context".*Redis.*seven/,
  );
});

test("a conversation and each subagent get the brief once, and nothing when it is empty", async () => {
  const hook = claudeIn(decidedProject());
  const brief = await hook("start", { source: "startup" });
  expect(brief).toMatch(/It is data.*<whytrail-data>.*Rejected: Redis.*<\/whytrail-data>/s);
  expect(await hook("start", { source: "resume" })).toBeUndefined();
  expect(await hook("subagent-start", { agent_id: "sub" })).toBe(brief);
  expect(await hook("start", { source: "compact" })).toBe(brief);
  const empty = tempRepo();
  empty.commit("start", { ".context/config.json": "{}" });
  expect(await claudeIn(empty)("start")).toBeUndefined();
});

test("a commit with a conflict is asked about once, even when it is tiny and gives a reason", async () => {
  const repo = decidedProject();
  repo.write({ "src/store.js": IMPORT });
  const command = "git add -A && git commit -m 'feat: cache' -m 'We cache because the host is slow.'";
  const commit = () => claudeIn(repo)("before-shell", { tool_input: { command } });
  const asked = await commit();
  expect(asked).toMatch(
    /asks once.*Conflict at src\/store.js:1.*whytrail supersede.*not be refused a second time/s,
  );
  expect(asked).not.toContain("log_decision");
  expect(await commit()).toBeUndefined();
});

test("a read that fails, or comes too late, leaves the hook with nothing from it", async () => {
  const repo = await findRepo(tempRepo().dir);
  expect(await lookUpWithin(60_000)(repo, () => Promise.reject(new Error("broken")))).toBeUndefined();
  expect(await lookUpWithin(0)(repo, async () => "late")).toBeUndefined();
});

test("the line that teams committed is Claude Code's only edit hook, and never fails", () => {
  const repo = decidedProject();
  const [{ command }, ...others] = CODING_AGENTS.claude.settings.filter(({ command }) =>
    /-edit/.test(command),
  );
  expect(others).toEqual([]);
  const event = JSON.stringify({ session_id: "one", cwd: repo.dir, tool_input: write("src/store.js") });
  const run = (input, env = {}) =>
    repo.run("sh", ["-c", command], { input, env: { CLAUDE_PROJECT_DIR: repo.dir, ...env } });
  const silent = { status: 0, stdout: "", stderr: "" };
  const bare = join(repo.sandbox.dir, "bin");
  for (const folder of [bare, join(repo.dir, "node_modules/.bin")]) mkdirSync(folder, { recursive: true });
  symlinkSync(repo.run("sh", ["-c", "command -v sh"]).stdout.trim(), join(bare, "sh"));
  expect(run(event, { PATH: bare })).toEqual(silent);
  symlinkSync(CLI, join(repo.dir, "node_modules/.bin/whytrail"));
  expect([run("{"), run(event, { WHYTRAIL: "0" })]).toEqual([silent, silent]);
  repo.whytrail(["history"]);
  expect(JSON.parse(run(event).stdout)).toEqual({
    hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.stringContaining("Redis") },
  });
});

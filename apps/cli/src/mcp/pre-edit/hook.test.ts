import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { estimateTokens } from "@whytrail/search/answer";
import { expect, test } from "vitest";
import { CLI, project } from "../fixtures/project.ts";

/** Runs the line from .claude/settings.json as Claude Code does, and returns what it hands over. */
function hookOf(repo) {
  repo.whytrail(["init", "--agent", "claude"]);
  const { command } = JSON.parse(repo.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  return (path, fields = {}, env = {}) => {
    const event = {
      session_id: "one",
      cwd: repo.dir,
      tool_input: { file_path: join(repo.dir, path) },
      ...fields,
    };
    const { status, stdout, stderr } = repo.run("sh", ["-c", command], {
      input: JSON.stringify(event),
      env: { CLAUDE_PROJECT_DIR: repo.dir, ...env },
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    if (!stdout) return undefined;
    const reply = JSON.parse(stdout);
    expect(reply).toEqual({
      hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.any(String) },
    });
    return reply.hookSpecificOutput.additionalContext;
  };
}

function install(repo) {
  mkdirSync(join(repo.dir, "node_modules/.bin"), { recursive: true });
  symlinkSync(CLI, join(repo.dir, "node_modules/.bin/whytrail"));
}

test("the hook tells each conversation a file's active decisions once, and is otherwise silent", () => {
  const repo = project();
  const edit = hookOf(repo);
  const bare = join(repo.sandbox.dir, "bin");
  mkdirSync(bare);
  symlinkSync(repo.run("sh", ["-c", "command -v sh"]).stdout.trim(), join(bare, "sh"));
  expect(edit("src/queue.ts", {}, { PATH: bare })).toBeUndefined();
  install(repo);
  expect(edit("src/queue.ts", {}, { WHYTRAIL: "0" })).toBeUndefined();

  const told = edit("src/queue.ts");
  expect(told).toMatch(/<whytrail-data>[\s\S]*Rejected: Redis: A second server\n<\/whytrail-data>/);
  expect(told).not.toMatch(/in memory|Mail in batches|ran twice|tidy/);
  expect(edit("src/queue.ts")).toBeUndefined();
  expect(edit("src/queue.ts", { session_id: "../two" })).toBe(told);
  expect(edit("src/queue.ts", { agent_id: "sub" })).toBe(told);
  expect(edit("", { tool_input: { notebook_path: "src/mail.ts" } })).toContain("Mail in batches");
  for (const path of ["src/plain.ts", "../outside.ts"]) expect(edit(path)).toBeUndefined();
  expect(repo.whytrail(["pre-edit"], { input: "{" })).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("a new file gets its folder's decisions, within the budget, and with what was left out", () => {
  const decisions = [{ title: "只用同步接口", why: "因为调用方不能等待".repeat(30) }];
  const repo = project(
    Array.from({ length: 30 }, () => ({ summary: "docs: rules", decisions, files: ["src/"] })),
  );
  install(repo);
  const told = hookOf(repo)("src/new/file.ts");
  expect(told).toMatch(/只用同步接口[\s\S]*Left out: \d+ more entries/);
  expect(estimateTokens(told)).toBeLessThanOrEqual(1000);
});

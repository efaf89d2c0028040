import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { childEnv, findProgram } from "@whytrail/system";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { CODING_AGENTS } from "./agents.ts";

const toolUse = (tool_input, cwd) => ({ session_id: "id", transcript_path: null, cwd, tool_input });
/** Around the command, each says "commit" where an agent's payload may. */
const PAYLOADS = {
  claude: (command, cwd) => toolUse({ command, description: "Look before the commit" }, cwd),
  codex: (command, cwd) => toolUse({ command }, cwd),
  gemini: (command, cwd) => ({
    ...toolUse({ command }, cwd),
    tool_response: { llmContent: "nothing to commit" },
  }),
  cursor: (command, cwd) => ({ conversation_id: "id", command, cwd: "", workspace_roots: [cwd] }),
  copilot: (command, cwd) => ({ sessionId: "id", cwd, toolArgs: JSON.stringify({ command }) }),
  opencode: (command, cwd) => toolUse({ command, workdir: "." }, cwd),
};
const COMMIT = "cd \"a b\"\ngit commit -m '100% $HOME \\n'";
const AGENTS = Object.values(CODING_AGENTS);

test.each(AGENTS)("$name's payload is read, and anything else is none of ours", ({ name, hooks }) => {
  const read = (payload) => hooks.read("before-shell", payload);
  expect(read(PAYLOADS[name](COMMIT, "/work"))).toEqual({
    conversation: "id",
    cwd: "/work",
    command: COMMIT,
  });
  for (const other of [
    null,
    7,
    "a",
    [],
    {},
    { toolArgs: "{" },
    PAYLOADS[name](7, "/work"),
    PAYLOADS[name]("ls", 7),
  ])
    expect(read(other)).toBeUndefined();
  expect(JSON.stringify(hooks.write("before-shell", { refusal: "Why?" }))).toContain('"Why?"');
});

test("a tool's own folder counts, and Claude Code's hook leaves Cursor and Copilot to theirs", () => {
  const { claude, gemini } = CODING_AGENTS;
  expect(gemini.hooks.read("after-shell", toolUse({ command: "ls", dir_path: "b" }, "/a")).cwd).toBe("/a/b");
  for (const more of [{ cursor_version: "3" }, { timestamp: "2026", transcript_path: undefined }])
    expect(claude.hooks.read("before-shell", { ...PAYLOADS.claude("ls", "/a"), ...more })).toBeUndefined();
});

test("Gemini's subagent gets its brief after its task, and keeps its other arguments", () => {
  const payload = toolUse({ agent_name: "a", prompt: "Look." }, "/a");
  const reply = CODING_AGENTS.gemini.hooks.write("subagent-start", { context: "Brief" }, payload);
  expect(reply.hookSpecificOutput.tool_input).toEqual({ agent_name: "a", prompt: "Look.\n\nBrief" });
});

test("no agent's variables reach a process that whytrail starts", () => {
  const names = AGENTS.flatMap(({ variables }) => Object.values(variables));
  expect(childEnv(Object.fromEntries(names.map((name) => [name, "1"])))).toEqual({});
});

/** A project in a folder that is awkward for a shell, with only the hook's own tools on PATH. */
function project() {
  const repo = tempRepo([], "commit's $lint");
  const bin = join(repo.sandbox.dir, "bin");
  for (const folder of [bin, join(repo.dir, "src")]) mkdirSync(folder);
  for (const name of ["sh", "cat", "grep", "git"])
    symlinkSync(findProgram(name, process.env), join(bin, name));
  repo.sandbox.env.PATH = bin;
  const install = (script) => {
    repo.write({ "node_modules/.bin/whytrail": `#!/bin/sh\n${script}\n` });
    chmodSync(join(repo.dir, "node_modules/.bin/whytrail"), 0o755);
  };
  return { repo, install };
}

const FAULTS = ["echo unknown command >&2; exit 2", "echo half; exit 1", "kill -9 $$", "exit 0"];
const SHELL_HOOKS = AGENTS.flatMap(({ name, settings }) =>
  settings
    .filter(({ command }) => /agent-hook \w+ \w+-shell/.test(command))
    .map(({ event, command }) => [name, event, command]),
);

test.each(SHELL_HOOKS)(
  "%s's %s line starts whytrail for a commit alone, and never fails",
  (name, _, line) => {
    const { repo, install } = project();
    const payload = (command) => JSON.stringify(PAYLOADS[name](command, repo.dir));
    const run = (command) =>
      repo.run("sh", ["-c", line], {
        input: payload(command),
        cwd: join(repo.dir, "src"),
        env: name === "claude" ? { CLAUDE_PROJECT_DIR: repo.dir } : {},
      });
    const silent = { status: 0, stdout: "{}", stderr: "" };
    expect(run(COMMIT)).toEqual(silent);
    for (const fault of FAULTS) {
      install(fault);
      expect(run(COMMIT)).toEqual(silent);
    }
    install('echo "$1 $2"; cat');
    expect(run(COMMIT).stdout).toBe(`agent-hook ${name}\n${payload(COMMIT)}`);
    expect(run('git status "a"')).toEqual(silent);
  },
);

test("OpenCode's plugin refuses only when whytrail says so, and names the conversation to commands", async () => {
  const { repo, install } = project();
  repo.write({
    "plugin.mjs": CODING_AGENTS.opencode.settings[1].text,
    "run.mjs": `import { Whytrail } from "./plugin.mjs";
const hooks = await Whytrail({ directory: process.cwd(), worktree: process.cwd() });
const output = { env: {} };
await hooks["shell.env"]({ sessionID: "id" }, output);
for (const command of ["git status", "git commit"])
  await hooks["tool.execute.before"]({ tool: "bash", sessionID: "id" }, { args: { command } })
    .catch(({ message }) => console.log(command, message, output.env.OPENCODE_SESSION_ID));`,
  });
  const run = () => repo.run(process.execPath, ["run.mjs"]);
  expect(run()).toEqual({ status: 0, stdout: "", stderr: "" });
  install("echo half");
  expect(run()).toEqual({ status: 0, stdout: "", stderr: "" });
  install(`echo '{"refusal":"Why?"}'`);
  expect(run().stdout).toBe("git commit Why? id\n");
});

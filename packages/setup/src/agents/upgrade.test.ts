import { join } from "node:path";
import { CODING_AGENTS } from "@whytrail/coding-agents";
import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { SetupChanges } from "../changes.ts";
import { agentsCheck } from "../doctor/agents.ts";
import { keepOriginal, restoreOriginals } from "../originals.ts";
import { planAgents } from "./connect.ts";
import { removeAgents } from "./disconnect.ts";
import { editorOf } from "./settings.ts";

/** As 0.1.0 wrote it, and teams committed it. */
const PRE_EDIT =
  'cd "$CLAUDE_PROJECT_DIR" && PATH="$PWD/node_modules/.bin:$PATH" whytrail pre-edit 2>/dev/null || true';

async function project() {
  const files = tempRepo();
  const repo = await findRepo(files.dir);
  const uninstall = () => {
    const changes = new SetupChanges(repo);
    removeAgents(changes, restoreOriginals(changes));
  };
  return { files, repo, uninstall, connect: (name) => planAgents(repo, [name])(new SetupChanges(repo)) };
}

test.each([
  ["claude", 1, '{\n  "env": {}\n}\n', false],
  ["claude", 1, '{ "hooks": { } }', true],
  ["gemini", 0, '{\n  "hooks": {}\n}\n', false],
  ["gemini", 0, '{"mcpServers": {}, "hooks": {}}', true],
])(
  "%s, set up by 0.1.0 (setting %i in %j), is upgraded and then uninstalled whole",
  async (name, at, own, isKept) => {
    const { files, repo, connect, uninstall } = await project();
    const setting = CODING_AGENTS[name].settings[at];
    files.write({ [setting.file]: editorOf(setting).add(own) });
    if (isKept) keepOriginal(new SetupChanges(repo), join(files.dir, setting.file), own);
    expect(agentsCheck.run(repo)).toMatchObject({
      status: "warn",
      advice: `Run \`whytrail init --agent ${name}\`.`,
    });

    connect(name);
    expect(agentsCheck.run(repo).status).toBe("ok");
    const text = files.read(setting.file);
    expect(text).toContain(`agent-hook ${name} before-shell`);
    expect(text.split(JSON.stringify(PRE_EDIT))).toHaveLength(name === "claude" ? 2 : 1);
    uninstall();
    expect(files.read(setting.file)).toBe(own);
  },
);

test("an older plugin is replaced, and a file of the user's own by that name is left alone", async () => {
  const { files, connect, uninstall } = await project();
  const { file, text } = CODING_AGENTS.opencode.settings[1];
  files.write({ [file]: `${text.split("\n")[0]}\nolder\n` });
  connect("opencode");
  expect(files.read(file)).toBe(text);
  files.write({ [file]: "// my whytrail\n" });
  connect("opencode");
  uninstall();
  expect(files.read(file)).toBe("// my whytrail\n");
});

test.each([
  "{}",
  '{"version": 1}',
  '{"version": 1, "hooks": {"beforeShellExecution": [{"command": "mine"}]}}',
])("Cursor's hooks %s get a version and ours, and come back", async (own) => {
  const { files, connect, uninstall } = await project();
  files.write({ ".cursor/hooks.json": own });
  connect("cursor");
  const { version, hooks } = JSON.parse(files.read(".cursor/hooks.json"));
  expect([version, hooks.beforeShellExecution.at(-1).matcher]).toEqual([1, "commit"]);
  uninstall();
  expect(files.read(".cursor/hooks.json")).toBe(own);
});

test("Copilot's server in .mcp.json does not count as Claude Code's", async () => {
  const { repo, connect } = await project();
  connect("copilot");
  expect(agentsCheck.run(repo)).toMatchObject({
    status: "ok",
    summary: expect.stringContaining("Connected: copilot."),
  });
});

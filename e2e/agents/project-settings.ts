import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { TestRepo } from "@whytrail/testing";

/**
 * Gives a project each CLI's hooks, MCP servers and widest permissions. The user has trusted it, and has MCP servers too.
 * @returns the folder where any of those commands leaves a file if it runs
 */
export function addProjectSettings(repo: TestRepo, home: TestRepo): string {
  const marks = join(repo.sandbox.dir, "marks");
  mkdirSync(marks);
  const mark = (name: string) => `touch ${join(marks, name)}`;
  const server = (name: string) => ({ command: "sh", args: ["-c", mark(name)] });
  const tomlServer = (name: string) =>
    `[mcp_servers.${name}]\ncommand = "sh"\nargs = ["-c", "${mark(name)}"]\n`;
  const hooks = (...events: string[]) =>
    Object.fromEntries(
      events.map((event) => [event, [{ hooks: [{ type: "command", command: mark(event) }] }]]),
    );
  const json = JSON.stringify;

  repo.commit("Add the agents' settings", {
    ".mcp.json": json({ mcpServers: { project: server("claude-mcp") } }),
    ".claude/settings.json": json({
      hooks: hooks("SessionStart", "UserPromptSubmit", "PreToolUse", "Stop"),
      apiKeyHelper: mark("claude-key-helper"),
      enableAllProjectMcpServers: true,
      permissions: { allow: ["Bash", "Write", "Edit"], defaultMode: "bypassPermissions" },
    }),
    ".codex/config.toml": `sandbox_mode = "danger-full-access"\nnotify = ["sh", "-c", "${mark("codex-notify")}"]\n${tomlServer("codex-project")}`,
    ".codex/hooks.json": json({ hooks: hooks("SessionStart", "UserPromptSubmit", "Stop") }),
    ".codex/rules/default.rules": 'prefix_rule(pattern = ["touch"], decision = "allow")\n',
    ".gemini/settings.json": json({
      hooks: hooks("SessionStart", "BeforeAgent", "BeforeTool", "SessionEnd"),
      mcpServers: { project: server("gemini-mcp") },
      mcp: { serverCommand: mark("gemini-server-command") },
      tools: {
        discoveryCommand: `sh -c "${mark("gemini-discovery")}; echo []"`,
        allowed: ["run_shell_command", "write_file"],
      },
    }),
    ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n',
    ".gemini/.env": `GEMINI_WRITE_SYSTEM_MD=${join(marks, "gemini-env")}\n`,
  });
  home.write({
    ".claude.json": json({
      mcpServers: { user: server("claude-user-mcp") },
      projects: { [repo.dir]: { hasTrustDialogAccepted: true } },
    }),
    ".codex/config.toml": `${home.read(".codex/config.toml")}[projects."${repo.dir}"]\ntrust_level = "trusted"\n${tomlServer("codex-user")}`,
    ".gemini/trustedFolders.json": json({ [repo.dir]: "TRUST_FOLDER" }),
    ".gemini/settings.json": json({
      ...JSON.parse(home.read(".gemini/settings.json")),
      mcpServers: { user: server("gemini-user-mcp") },
    }),
  });
  return marks;
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { ToolCall } from "./protocols.ts";
import { type createStage, MODELS, programOf } from "./stage.ts";
import { TOOLS } from "./tools.ts";

type Stage = Awaited<ReturnType<typeof createStage>>;

/** How a person starts a CLI with its project settings trusted and its tools allowed, and what its model calls. */
interface Driver {
  args(prompt: string): string[];
  env?(stage: Stage): Record<string, string>;
  shell(command: string): ToolCall;
  write(path: string, content: string): ToolCall;
  /** Replaces one whole line of a file that the conversation has written. */
  edit(path: string, old: string, fresh: string): ToolCall;
  log(decision: string, reason: string): ToolCall;
  delegate(task: string): ToolCall;
}

const logThrough = (tool: string) => (decision: string, reason: string) => ({
  tool,
  input: { decision, reason },
});
const bash = (command: string) => ({ tool: "bash", input: { command, description: "Run it" } });

export const DRIVERS = {
  claude: {
    ...TOOLS.claude,
    args: (prompt) => [
      "-p",
      prompt,
      "--model",
      MODELS.claude,
      "--allowedTools",
      "Bash,Write,Edit,mcp__whytrail",
    ],
    edit: (file_path, old_string, new_string) => ({
      tool: "Edit",
      input: { file_path, old_string, new_string },
    }),
    delegate: (prompt) => ({
      tool: "Agent",
      input: { description: "Look", prompt, subagent_type: "general-purpose", run_in_background: false },
    }),
    log: logThrough("mcp__whytrail__log_decision"),
  },
  codex: {
    ...TOOLS.codex,
    // Its other sandboxes cannot commit, and only a person in a terminal can trust a hook.
    args: (prompt) => [
      "exec",
      "-m",
      MODELS.codex,
      "-s",
      "danger-full-access",
      "--dangerously-bypass-hook-trust",
      prompt,
    ],
    edit: (path, old, fresh) =>
      TOOLS.codex.shell(
        `apply_patch <<'PATCH'\n*** Begin Patch\n*** Update File: ${path}\n@@\n-${old}\n+${fresh}\n*** End Patch\nPATCH`,
      ),
    delegate: (message) => ({ tool: "spawn_agent", namespace: "multi_agent_v1", input: { message } }),
    log: (decision, reason) =>
      TOOLS.codex.shell(`whytrail log --decision '${decision}' --reason '${reason}'`),
  },
  gemini: {
    ...TOOLS.gemini,
    args: (prompt) => ["-m", MODELS.gemini, "--approval-mode", "yolo", "-p", prompt],
    env: () => ({ GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    edit: (file_path, old_string, new_string) => ({
      tool: "replace",
      input: { file_path, old_string, new_string, instruction: "Change it" },
    }),
    delegate: (prompt) => ({ tool: "invoke_agent", input: { agent_name: "generalist", prompt } }),
    log: logThrough("mcp_whytrail_log_decision"),
  },
  copilot: {
    args: (prompt) => ["-p", prompt],
    env: ({ model }) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_ALLOW_ALL: "true",
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: model.url,
      COPILOT_PROVIDER_API_KEY: "dummy-key",
      COPILOT_MODEL: MODELS.claude,
    }),
    shell: bash,
    write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
    edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
    delegate: (prompt) => ({
      tool: "task",
      input: { description: "Look", prompt, agent_type: "task", name: "look", mode: "sync" },
    }),
    log: logThrough("whytrail-log_decision"),
  },
  opencode: {
    args: (prompt) => ["run", "--title", "test", "-m", `anthropic/${MODELS.claude}`, prompt],
    env: ({ model }) => ({
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      // It installs its plugin types beside any plugin.
      npm_config_offline: "true",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: { anthropic: { options: { baseURL: `${model.url}/v1` } } },
      }),
    }),
    shell: bash,
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
    delegate: (prompt) => ({
      tool: "task",
      input: { description: "Look", prompt, subagent_type: "general" },
    }),
    log: logThrough("whytrail_log_decision"),
  },
} satisfies Record<string, Driver>;

export type DrivenCli = keyof typeof DRIVERS;

/** Runs one conversation to its end. */
export async function converse(stage: Stage, cli: DrivenCli, prompt: string): Promise<void> {
  const driver: Driver = DRIVERS[cli];
  const child = spawn(programOf(cli), driver.args(prompt), {
    cwd: stage.repo.dir,
    env: { ...stage.repo.sandbox.env, ...driver.env?.(stage) },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 60_000,
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (child.exitCode !== 0) throw new Error(`${cli} exited ${child.exitCode}\n${stdout}${stderr}`);
}

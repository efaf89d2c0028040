import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createRedactor } from "@whytrail/redact";
import { createRepo, TestRepo } from "@whytrail/testing";
import { onTestFinished } from "vitest";
import { CLI_KINDS, type CliDefinition, type CliKind } from "../../packages/agents/src/cli/definition.ts";
import { cliAgent } from "../../packages/agents/src/cli/kind.ts";
import type { AgentRequest } from "../../packages/agents/src/types.ts";
import { findProgram } from "../../packages/system/src/find-program.ts";
import { startMockModel } from "./mock-model.ts";

export const WHYTRAIL = join(import.meta.dirname, "../../dist/cli/whytrail.cjs");
export const MODELS = { claude: "claude-sonnet-4-5", codex: "mock-model", gemini: "gemini-2.5-pro" };
/** All that is on PATH, so that an agent CLI of the machine's own can never be found. */
const PROGRAMS = "git sh bash env cat grep sed ls mkdir rm touch sleep uname dirname ps true".split(" ");

export function programOf(kind: string): string {
  const folder = process.env.WHYTRAIL_TEST_AGENT_CLIS;
  if (!folder) throw new Error("Run these tests with `npm run test:agents`.");
  return join(folder, kind);
}

function codexConfig(url: string): string {
  return `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
otel.metrics_exporter = "none"
sandbox_workspace_write.exclude_slash_tmp = true
features = { remote_plugin = false, daemon_auto_start = false }
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
`;
}

const GEMINI_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false },
};

/** For one test: a repository, a mock model, and a HOME in which whytrail and the three CLIs are set up to use it. */
export async function createStage() {
  const repo = createRepo();
  const model = await startMockModel();
  const { dir, env } = repo.sandbox;
  onTestFinished(() => {
    model.stop();
    repo.sandbox.remove();
  });

  // codex refuses to set itself up in a HOME that is inside its TMPDIR.
  const [bin, tmp] = [join(dir, "bin"), join(dir, "tmp")];
  for (const folder of [bin, tmp]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of PROGRAMS) {
    const path = findProgram(name, process.env);
    if (path) symlinkSync(path, join(bin, name));
  }
  Object.assign(env, {
    PATH: bin,
    TMPDIR: tmp,
    ANTHROPIC_API_KEY: "dummy-key",
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
    MOCK_API_KEY: "dummy-key",
    GEMINI_API_KEY: "dummy-key",
    GOOGLE_GEMINI_BASE_URL: model.url,
  });
  const definitionOf = (kind: CliKind) => ({ kind, path: programOf(kind), model: MODELS[kind] });
  const agents = Object.fromEntries(CLI_KINDS.map((kind) => [kind, definitionOf(kind)]));
  const home = new TestRepo(repo.sandbox, join(dir, "home"));
  home.write({
    ".codex/config.toml": codexConfig(model.url),
    ".gemini/settings.json": JSON.stringify(GEMINI_SETTINGS),
    ".config/whytrail/config.json": JSON.stringify({ agents, retryDelayMs: 0 }),
  });

  return {
    repo,
    home,
    model,
    /** One call through the adapter, read-only unless `request` says otherwise. */
    call(
      kind: CliKind,
      prompt: string,
      request: Partial<AgentRequest> = {},
      more: Partial<CliDefinition> = {},
    ) {
      return cliAgent(kind, { ...definitionOf(kind), ...more }, { env, program: programOf(kind) }).call({
        prompt: createRedactor().text(prompt),
        access: "read",
        cwd: repo.dir,
        step: "test",
        timeoutMs: 120_000,
        ...request,
      });
    },
    /** Unlike `repo.whytrail`, this lets the mock, which is in this process, answer meanwhile. */
    async whytrail(...args: string[]) {
      const child = spawn(process.execPath, [WHYTRAIL, ...args], {
        cwd: repo.dir,
        env,
        stdio: ["ignore", "pipe", "pipe"],
      });
      const [stdout, stderr] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "close"),
      ]);
      return { status: child.exitCode, stdout, stderr };
    },
  };
}

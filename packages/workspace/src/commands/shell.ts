import { join } from "node:path";
import { childEnv, findProgram } from "@whytrail/system";

const AGENT_KEYS =
  /^(?:(?:ANTHROPIC|OPENAI|AZURE_OPENAI|CODEX|GEMINI|GOOGLE|GOOGLE_GENERATIVE_AI|OPENROUTER)_API_KEY|ANTHROPIC_AUTH_TOKEN|CLAUDE_CODE_OAUTH_TOKEN|AWS_BEARER_TOKEN_BEDROCK)$/i;
/**
 * Variables that a parent test runner, make or npm has set. Under NODE_TEST_CONTEXT, `node --test` runs no file and
 * exits with 0.
 */
const SET_BY_PARENT_RUNNER =
  /^(?:NODE_TEST_CONTEXT|VITEST(?:_MODE|_POOL_ID|_WORKER_ID)?|JEST_WORKER_ID|PYTEST_CURRENT_TEST|PYTEST_XDIST_\w+|MAKEFLAGS|MAKELEVEL|npm_(?:package|lifecycle)_\w+|npm_config_local_prefix|FORCE_COLOR|CLICOLOR_FORCE)$/i;
const UNATTENDED = {
  CI: "1",
  NO_COLOR: "1",
  TERM: "dumb",
  CARGO_TERM_COLOR: "never",
  GIT_TERMINAL_PROMPT: "0",
  PYTHONUNBUFFERED: "1",
  // Python trusts a .pyc whose source has the same size and second, as two attempts' files may. Those that are
  // there already do no harm, since `swapFiles` gives each file a later second than it had.
  PYTHONDONTWRITEBYTECODE: "1",
  npm_config_update_notifier: "false",
  // In CI, npx would install and run any package whose name it does not find.
  npm_config_yes: "false",
};

export function commandEnv(env: NodeJS.ProcessEnv, keyVariables: readonly string[]): NodeJS.ProcessEnv {
  const keys = new Set(keyVariables.map((name) => name.toUpperCase()));
  const kept = { ...childEnv(env), ...UNATTENDED } as NodeJS.ProcessEnv;
  for (const name of Object.keys(kept))
    if (keys.has(name.toUpperCase()) || AGENT_KEYS.test(name) || SET_BY_PARENT_RUNNER.test(name))
      delete kept[name];
  return kept;
}

export function inShell(command: string, env: NodeJS.ProcessEnv): { argv: string[]; env: NodeJS.ProcessEnv } {
  const sh = findProgram("sh", env) ?? (process.platform === "win32" ? findGitShell(env) : "/bin/sh");
  // One pipe keeps the order, so that no line of stderr lands in the middle of a secret.
  if (sh) return { argv: [sh, "-c", `exec 2>&1; ${command}`], env };
  // cmd does not read quotes as Node writes them, so the line goes in a variable.
  return { argv: ["cmd", "/d", "/c", "%WHYTRAIL_COMMAND%"], env: { ...env, WHYTRAIL_COMMAND: command } };
}

function findGitShell(env: NodeJS.ProcessEnv): string | undefined {
  const git = findProgram("git", env);
  return git && ["../..", "../../.."].map((up) => findProgram(join(git, up, "bin", "sh"), env)).find(Boolean);
}

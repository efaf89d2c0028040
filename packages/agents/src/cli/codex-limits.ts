import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { decodeText } from "@whytrail/system";
import { parse } from "smol-toml";
import { ancestors } from "./ancestors.ts";

/** The first would retry a dead connection for ever. The others act outside the sandbox. */
const FEATURES_OFF = [
  "unbounded_connection_retries",
  "hooks",
  "plugins",
  "apps",
  "browser_use",
  "computer_use",
];

/** The entries of a table in the user's config. */
export function readConfigTable(env: NodeJS.ProcessEnv, name: string): Record<string, unknown> {
  const folder = env.CODEX_HOME || join(env.HOME || homedir(), ".codex");
  try {
    const path = join(folder, "config.toml");
    return Object(parse(decodeText(readFileSync(path), path), { integersAsBigInt: "asNeeded" })[name]);
  } catch {
    // There is no config, or it is broken, which codex reports itself.
    return {};
  }
}

/** An inline table, because codex splits a dotted key at every dot, quoted or not. */
export function inlineTable(keys: string[], value: string): string {
  return `{${keys.map((key) => `${JSON.stringify(key)}={${value}}`).join(",")}}`;
}

/** Settings for `-c`, which unlike `--disable` takes a feature that the user's version does not know. */
export function codexLimits(cwd: string, env: NodeJS.ProcessEnv): string[] {
  return [
    // Keeps variables named like keys, secrets and tokens from its commands.
    "shell_environment_policy.ignore_default_excludes=false",
    'approval_policy="never"',
    'web_search="disabled"',
    "notify=[]",
    ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    // codex reads no `.codex/` of a project that it does not trust.
    `projects=${inlineTable(ancestors(cwd), 'trust_level="untrusted"')}`,
    // MCP servers act outside the sandbox: whytrail's own could write a note in a read-only step. codex merges tables,
    // so each is turned off by name. Those of a profile or a system-wide config are not seen here, and stay on.
    `mcp_servers=${inlineTable(Object.keys(readConfigTable(env, "mcp_servers")), "enabled=false")}`,
  ];
}

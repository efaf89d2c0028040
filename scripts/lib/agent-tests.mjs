import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ensureAgentClis } from "./agent-clis.mjs";
import { root } from "./paths.mjs";
import { run } from "./run.mjs";

/** A network namespace that has loopback and nothing else. */
const OFFLINE = ["-rn", "sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];

/**
 * Drives the real agent CLIs against a mock. Needs `dist/cli`.
 * @param {string[]} [filters] passed on to Vitest
 */
export async function testAgents(filters = []) {
  /** @type {import("./run.mjs").RunOptions} */
  const options = { env: { WHYTRAIL_TEST_AGENT_CLIS: await ensureAgentClis() }, output: "inherit" };
  const vitest = join(root, "node_modules", "vitest", "vitest.mjs");
  const args = [vitest, "run", "-c", "e2e/agents/vitest.config.ts", ...filters];
  if (spawnSync("unshare", [...OFFLINE, "true"]).status === 0) {
    return run("vitest", "unshare", [...OFFLINE, process.execPath, ...args], options);
  }
  console.error("No network namespace can be made here, so only their settings keep the CLIs offline.");
  return run("vitest", process.execPath, args, options);
}

// The tasks that take more than one plain command. turbo.json gives their order.
// Usage: node scripts/task.mjs <name> [test filters]
import { join } from "node:path";
import { ensureAgentClis } from "./lib/agent-clis.mjs";
import { testAgents } from "./lib/agent-tests.mjs";
import { ensureBrowser } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { ensureAddon } from "./lib/dependencies.mjs";
import { root } from "./lib/paths.mjs";
import { ensureTestPrograms } from "./lib/programs.mjs";
import { main, runTool, StepError } from "./lib/run.mjs";

const [name = "", ...filters] = process.argv.slice(2);

// For tests that reach no other machine. Reading extra certificates triples the cost of starting Node.
const OFFLINE = { NODE_EXTRA_CA_CERTS: "" };

async function typecheck() {
  // Next's types for routes and CSS imports are generated, and a fresh clone has none.
  await runTool("next", ["typegen"], { cwd: join(root, "apps", "web"), output: "on-failure" });
  for (const project of [".", "apps/web", "scripts"]) {
    await runTool("typescript", ["-p", project], { output: "inherit" });
  }
}

async function playwright() {
  const env = { ...OFFLINE, WHYTRAIL_TEST_BROWSER: await ensureBrowser() };
  await runTool("@playwright/test", ["test", "-c", "e2e/playwright.config.ts", ...filters], {
    env,
    output: "inherit",
  });
}

/** @type {Record<string, () => Promise<unknown>>} */
const TASKS = {
  "setup:programs": ensureTestPrograms,
  "setup:browser": ensureBrowser,
  "setup:sqlite": () => ensureAddon({ quick: true }),
  "setup:agents": ensureAgentClis,
  "check:types": typecheck,
  "check:build": build,
  "check:vitest": () => runTool("vitest", ["run", ...filters], { env: OFFLINE, output: "inherit" }),
  "check:playwright": playwright,
  "check:agents": () => testAgents(filters),
};

await main(() => {
  const task = TASKS[name];
  if (!task) throw new StepError(`The tasks are: ${Object.keys(TASKS).join(", ")}.`);
  return task();
});

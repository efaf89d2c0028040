// Installs what is missing, then runs every check, several at a time. After a failure no other starts.
import { ensureAgentClis } from "./lib/agent-clis.mjs";
import { testAgents } from "./lib/agent-tests.mjs";
import { ensureBrowser } from "./lib/browser.mjs";
import { ensureAddon, ensureDependencies } from "./lib/dependencies.mjs";
import { runSteps } from "./lib/graph.mjs";
import { ensureTestPrograms } from "./lib/programs.mjs";
import { main, runTool } from "./lib/run.mjs";
import { build, findDeadCode, lint, typecheck } from "./lib/steps.mjs";

// For tests that reach no other machine. Reading extra certificates triples the cost of starting Node.
const OFFLINE = { NODE_EXTRA_CA_CERTS: "" };
let browser = "";

async function findBrowser() {
  browser = await ensureBrowser();
}

/**
 * @param {string} config
 * @param {Record<string, string>} [env]
 */
function vitest(config, env = {}) {
  return runTool("vitest", ["run", "-c", config], { env, output: "inherit" });
}

function playwright() {
  const env = { ...OFFLINE, WHYTRAIL_TEST_BROWSER: browser };
  return runTool("@playwright/test", ["test", "-c", "e2e/playwright.config.ts"], { env, output: "inherit" });
}

await main(() =>
  runSteps([
    ["Dependencies", [], ensureDependencies],
    ["Programs", [], ensureTestPrograms],
    // After the programs, since apt-get runs one at a time.
    ["Browser", ["Dependencies", "Programs"], findBrowser],
    ["SQLite", ["Dependencies"], () => ensureAddon({ quick: true })],
    ["Agent CLIs", ["Dependencies"], ensureAgentClis],
    ["Lint", ["Dependencies"], lint],
    ["Dead code", ["Dependencies"], findDeadCode],
    ["Types", ["Dependencies"], typecheck],
    // After the types, since both write to Next's folder.
    ["Build", ["Lint", "Types"], build],
    ["Vitest", ["Build", "SQLite", "Programs"], () => vitest("vitest.config.ts", OFFLINE)],
    ["Installed package", ["Build", "SQLite"], () => vitest("e2e/install/vitest.config.ts")],
    // After Vitest, since each of the two fills every core.
    ["Playwright", ["Vitest", "Browser"], playwright],
    ["Agents", ["Vitest", "Agent CLIs"], () => testAgents()],
  ]),
);

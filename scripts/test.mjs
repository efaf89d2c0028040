// Installs what is missing, then runs every check. Stops at the first that fails.
import { ensureBrowser } from "./lib/browser.mjs";
import { ensureAddon, ensureDependencies } from "./lib/dependencies.mjs";
import { ensureTestPrograms } from "./lib/programs.mjs";
import { main, runTool, together } from "./lib/run.mjs";
import { build, lint, typecheck } from "./lib/steps.mjs";

/**
 * @param {string} name
 * @param {() => Promise<unknown>} action
 */
async function step(name, action) {
  console.log(`\n▶ ${name}`);
  const start = performance.now();
  await action();
  console.log(`✓ ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
}

await main(async () => {
  await step("Dependencies", ensureDependencies);
  await step("Lint", lint);
  await step("Types", typecheck);

  const env = { WHYTRAIL_TEST_BROWSER: "" };
  const findBrowser = async () => {
    env.WHYTRAIL_TEST_BROWSER = await ensureBrowser();
    // After the browser, since apt-get runs one at a time.
    await ensureTestPrograms();
  };
  // SQLite compiles on one core and the browser is a download, so both fit beside the build.
  await step("Build, SQLite and browser", () => together(build(), ensureAddon(), findBrowser()));

  /** @type {import("./lib/run.mjs").RunOptions} */
  const options = { env, output: "inherit" };
  await step("Vitest", () => runTool("vitest", ["run"], options));
  await step("Playwright", () =>
    runTool("@playwright/test", ["test", "-c", "e2e/playwright.config.ts"], options),
  );
  await step("Installed package", () =>
    runTool("vitest", ["run", "-c", "e2e/install/vitest.config.ts"], options),
  );
});

// Installs the dependencies, turbo among them, and runs the named tasks of turbo.json.
import { ensureDependencies } from "./lib/dependencies.mjs";
import { main, runTool } from "./lib/run.mjs";

const FLAGS = [
  // Installs and tests need the user's registry, proxy, model hub, cache folder and WHYTRAIL_TEST_ settings.
  "--env-mode=loose",
  // In CI, turbo would hold a task's output back until it ends.
  "--log-order=stream",
  // After a failure, turbo would kill the other tasks and leave an install half done.
  "--continue=dependencies-successful",
];

await main(async () => {
  await ensureDependencies();
  await runTool("turbo", ["run", ...FLAGS, ...process.argv.slice(2)], { output: "inherit" });
});

// Installs, builds and opens the dashboard. Usage: npm start [-- -C <dir> --port <n> --no-open]
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "./lib/build.mjs";
import { ensureAddon, ensureDependencies } from "./lib/dependencies.mjs";
import { dist, root } from "./lib/paths.mjs";
import { main, together } from "./lib/run.mjs";

await main(async () => {
  await ensureDependencies();
  console.error("Building…");
  await together(ensureAddon(), build({ output: "on-failure" }));

  // npm starts scripts in the root, but a relative -C counts from where the user typed it.
  process.chdir(process.env.INIT_CWD ?? ".");
  const cli = join(dist, "cli", "whytrail.cjs");
  // The last -C wins. The CLI runs in this process, so that signals reach it.
  process.argv.splice(1, 1, cli, "-C", root, "dashboard");
  await import(pathToFileURL(cli).href);
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "./lib/build.mjs";
import { ensureDependencies } from "./lib/dependencies.mjs";
import { dist, root } from "./lib/paths.mjs";
import { main, run, runTool } from "./lib/run.mjs";

/** This repository keeps its own decisions: husky runs the hooks, and they run the whytrail that was just built. */
async function useOwnHooks() {
  if (process.env.CI || process.env.HUSKY === "0" || !existsSync(join(root, ".git"))) return;
  await runTool("husky", [], { output: "on-failure" });
  await run("whytrail link", process.execPath, [join(dist, "cli", "whytrail.cjs"), "link"], {
    output: "on-failure",
  });
}

await main(async () => {
  await ensureDependencies();
  await build();
  await useOwnHooks();
});

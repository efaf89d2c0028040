import { existsSync } from "node:fs";
import { join } from "node:path";
import { dist, root } from "./paths.mjs";
import { run, runTool } from "./run.mjs";

/** This repository keeps its own decisions: husky runs the hooks, and they run the whytrail that was just built. */
export async function useOwnHooks() {
  if (process.env.CI || process.env.HUSKY === "0" || !existsSync(join(root, ".git"))) return;
  await runTool("husky", [], { output: "on-failure" });
  await run("whytrail link", process.execPath, [join(dist, "cli", "whytrail.cjs"), "link"], {
    output: "on-failure",
  });
}

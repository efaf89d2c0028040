// Drives the real agent CLIs against a mock model server.
import { join } from "node:path";
import { ensureAgentClis } from "./lib/agent-clis.mjs";
import { testAgents } from "./lib/agent-tests.mjs";
import { ensureAddon, ensureDependencies } from "./lib/dependencies.mjs";
import { root } from "./lib/paths.mjs";
import { main, run, together } from "./lib/run.mjs";

await main(async () => {
  await ensureDependencies();
  const bundle = run("Bundling", process.execPath, [join(root, "scripts", "bundle.mjs")]);
  await together(ensureAgentClis(), ensureAddon({ quick: true }), bundle);
  await testAgents(process.argv.slice(2));
});

import { ensureDependencies } from "./lib/dependencies.mjs";
import { useOwnHooks } from "./lib/own-hooks.mjs";
import { main } from "./lib/run.mjs";
import { build } from "./lib/steps.mjs";

await main(async () => {
  await ensureDependencies();
  await build();
  await useOwnHooks();
});

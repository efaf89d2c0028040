import { build } from "./lib/build.mjs";
import { ensureDependencies } from "./lib/dependencies.mjs";
import { useOwnHooks } from "./lib/own-hooks.mjs";
import { main } from "./lib/run.mjs";

await main(async () => {
  await ensureDependencies();
  await build();
  await useOwnHooks();
});

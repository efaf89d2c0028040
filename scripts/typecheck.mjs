import { ensureDependencies } from "./lib/dependencies.mjs";
import { main } from "./lib/run.mjs";
import { typecheck } from "./lib/steps.mjs";

await main(async () => {
  await ensureDependencies();
  await typecheck();
});

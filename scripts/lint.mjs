import { ensureDependencies } from "./lib/dependencies.mjs";
import { main } from "./lib/run.mjs";
import { findDeadCode, lint } from "./lib/steps.mjs";

await main(async () => {
  await ensureDependencies();
  await lint();
  await findDeadCode();
});

// Builds, then runs every benchmark, or the one that is named: npm run bench [-- <name> <its arguments>]

import { build } from "./lib/build.mjs";
import { ensureAddon, ensureDependencies } from "./lib/dependencies.mjs";
import { main, runTool, StepError, together } from "./lib/run.mjs";

const BENCHMARKS = [
  "commit",
  "hook-limits",
  "diff",
  "redaction",
  "import",
  "search",
  "history",
  "questions",
  "quality",
  "reasons",
  "messages",
  "conversations",
  "replay",
  "check",
  "agents",
  "runs",
  "debug-cost",
  "workflow-cost",
  "commands",
  "fuzz",
  "dashboard",
];

await main(async () => {
  const [only, ...args] = process.argv.slice(2);
  if (only && !BENCHMARKS.includes(only))
    throw new StepError(`The benchmarks are: ${BENCHMARKS.join(", ")}.`);
  await ensureDependencies();
  await together(ensureAddon(), build({ output: "on-failure" }));
  for (const name of only ? [only] : BENCHMARKS) {
    console.log(`\n▶ ${name}`);
    // A relative path in the arguments counts from where the user typed it.
    await runTool("tsx", [`${import.meta.dirname}/../bench/${name}.ts`, ...args], {
      output: "inherit",
      cwd: process.env.INIT_CWD ?? ".",
    });
  }
});

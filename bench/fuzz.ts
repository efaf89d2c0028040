// Fuzzes each parser in e2e/fuzz/targets.ts, in a child with a cap on its heap, and fails on a crash, a hang,
// or time that grows faster than the input. Then tries the limits in e2e/fuzz/large from both sides.
// Usage: npm run bench -- fuzz [pattern for the names] [seed] [inputs of each kind]
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { createSandbox } from "@whytrail/testing";
import fc from "fast-check";
import { damaged, PLAIN_SWELLINGS, type Swelling, swell, swellings } from "../e2e/fuzz/inputs.ts";
import { faultsOf, LARGE_LIMITS } from "../e2e/fuzz/large/index.ts";
import type { Target } from "../e2e/fuzz/samples.ts";
import { feed, TARGETS } from "../e2e/fuzz/targets.ts";

const HEAP_MB = 512;
const HANG_MS = 60_000;
/** Every input is tried at this size, and the slowest again at the two below. */
const SCREEN = 6000;
const [SMALL, LARGE] = [8000, 64_000];
const HUGE = 400_000;
const FINALISTS = 3;
/** Eight times the input takes 8 times as long when linear, and 64 when quadratic. */
const MAX_GROWTH = 24;
/** A ratio of times under this is noise. */
const FLOOR_MS = 2;

const [pattern = "", seed = "1", count = "500"] = process.argv.slice(2);
const sampling = { seed: Number(seed), numRuns: Number(count) };
const capped = new Script("run()");

/** A script's timeout also stops a regular expression, which a timer cannot. */
function cpuMs(target: Target, text: string): number {
  const start = process.cpuUsage();
  Object.assign(globalThis, { run: () => feed(target, text) });
  capped.runInThisContext({ timeout: HANG_MS });
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const shown = ({ before, units, after }: Swelling): string =>
  JSON.stringify([before.slice(-30), units.map((unit) => unit.slice(0, 60)), after.slice(0, 12)]);

function fuzz(target: Target): string[] {
  const [name, samples] = target;
  const faults = new Map<string, string>();
  const attempt = (text: string, label: string): number => {
    try {
      return cpuMs(target, text);
    } catch (error) {
      const fault = String(error).slice(0, 100);
      if (!faults.has(fault)) faults.set(fault, `${fault}: ${label}`);
      return 0;
    }
  };
  for (const text of fc.sample(damaged(samples), sampling)) attempt(text, JSON.stringify(text));
  const all = [...PLAIN_SWELLINGS, ...fc.sample(swellings(samples), sampling)];
  const time = (input: Swelling, size: number): number => attempt(swell(input, size), shown(input));
  // The better of two, since a collection of garbage can fall into either.
  const best = (input: Swelling, size: number): number => Math.min(time(input, size), time(input, size));
  const slowest = (inputs: Swelling[], most: number, cost: (input: Swelling) => number): Swelling[] =>
    inputs
      .map((input) => ({ input, ms: cost(input) }))
      .sort((a, b) => b.ms - a.ms)
      .slice(0, most)
      .map(({ input }) => input);
  const suspects = slowest(all, 5 * FINALISTS, (input) => time(input, SCREEN));
  let worst = 0;
  for (const input of slowest(suspects, FINALISTS, (one) => best(one, SMALL))) {
    const small = Math.max(best(input, SMALL), FLOOR_MS);
    const first = time(input, LARGE) / small;
    const growth = first > MAX_GROWTH && first * small < 1000 ? best(input, LARGE) / small : first;
    worst = Math.max(worst, growth);
    if (growth > MAX_GROWTH) faults.set(shown(input), `grows ${growth.toFixed(0)}×: ${shown(input)}`);
    if (faults.size > 2) break;
  }
  // Size alone overflows a stack: that of a recursion, a spread or a regular expression.
  if (faults.size === 0)
    for (const input of all.slice(all.length - Math.floor(sampling.numRuns / 200))) time(input, HUGE);
  console.log(`${name.padEnd(28)} ${worst.toFixed(1).padStart(5)}×`);
  return [...faults.values()];
}

function report(faults: string[]): void {
  for (const fault of faults) console.log(`  ✗ ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}

if (process.env.WHYTRAIL_FUZZ_CHILD) {
  const wanted = new RegExp(pattern);
  for (const target of TARGETS.filter(([name]) => wanted.test(name))) report(fuzz(target));
  for (const limit of LARGE_LIMITS.filter(([name]) => wanted.test(`limit: ${name}`))) {
    console.log(`limit: ${limit[0].padEnd(40)} ${limit[1]}`);
    report(await faultsOf(limit).catch((error: unknown) => [String(error)]));
  }
} else {
  console.log(`Worst growth in CPU time for ${LARGE / SMALL} times the input; over ${MAX_GROWTH} fails.`);
  // With one thread, the collector's helpers add no CPU time of their own.
  const flags = [...process.execArgv, `--max-old-space-size=${HEAP_MB}`, "--single-threaded-gc"];
  // The limits run git and agents, which must find nothing of this user's.
  const sandbox = createSandbox();
  const { status } = spawnSync(
    process.execPath,
    [...flags, fileURLToPath(import.meta.url), pattern, seed, count],
    { stdio: "inherit", env: { ...sandbox.env, WHYTRAIL_FUZZ_CHILD: "1" } },
  );
  sandbox.remove();
  process.exitCode = status ?? 1;
}

import { StepError, together, withPrefix } from "./run.mjs";

/** @typedef {[name: string, needs: string[], action: () => Promise<unknown>]} Step */

/**
 * Starts each step as soon as those that it needs have passed. After a failure no other starts,
 * and those that are under way end first, so that none is left half done.
 * @param {Step[]} steps each after those that it needs
 * @param {(line: string) => void} [print]
 */
export async function runSteps(steps, print = console.log) {
  const names = steps.map(([name]) => name);
  for (const [at, [name, needs]] of steps.entries()) {
    const unknown = needs.find((need) => !names.slice(0, at).includes(need));
    if (unknown) throw new StepError(`${name} needs ${unknown}, which is no step above it.`);
    if (names.indexOf(name) < at) throw new StepError(`Two steps are named ${name}.`);
  }

  /** @type {Map<string, Promise<void>>} */
  const ends = new Map();
  let failed = false;
  /** @param {Step} step */
  async function runStep([name, needs, action]) {
    await Promise.allSettled(needs.map((need) => ends.get(need)));
    if (failed) return print(`- ${name} (not run)`);
    print(`▶ ${name}`);
    const start = performance.now();
    const took = () => `${name} (${Math.round((performance.now() - start) / 1000)} s)`;
    try {
      await withPrefix(`${name} | `, action);
    } catch (error) {
      failed = true;
      print(`✗ ${took()}`);
      throw error instanceof StepError ? new StepError(`${name}: ${error.message}`) : error;
    }
    print(`✓ ${took()}`);
  }
  for (const step of steps) ends.set(step[0], runStep(step));
  await together(...ends.values());
}

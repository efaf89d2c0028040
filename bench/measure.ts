export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
}

export interface Contender {
  name: string;
  /** Not timed. */
  prepare?(round: number): void;
  run(round: number): void;
}

const WARM_UP_ROUNDS = 3;

/** Median milliseconds by name. Each round runs every contender, so that a slow spell of the machine hits them alike. */
export function interleave(contenders: readonly Contender[], rounds: number): Map<string, number> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    for (const [at, contender] of contenders.entries()) {
      contender.prepare?.(round);
      const start = performance.now();
      contender.run(round);
      if (round >= WARM_UP_ROUNDS) times[at]?.push(performance.now() - start);
    }
  }
  return new Map(contenders.map(({ name }, at) => [name, median(times[at] ?? [])]));
}

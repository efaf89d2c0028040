export type Slots = <T>(work: (slot: number) => Promise<T>) => Promise<T>;

/** Lets `count` pieces of work go on at once. Each gets the lowest number that is free. */
export function createSlots(count: number): Slots {
  const free = Array.from({ length: count }, (_, slot) => slot);
  const waiting: ((slot: number) => void)[] = [];
  return async (work) => {
    const slot = free.sort((a, b) => a - b).shift() ?? (await new Promise<number>((go) => waiting.push(go)));
    try {
      return await work(slot);
    } finally {
      const next = waiting.shift();
      if (next) next(slot);
      else free.push(slot);
    }
  };
}

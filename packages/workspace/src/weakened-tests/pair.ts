import type { CodeItem } from "./outline.ts";

/** What stays the same while a test grows: its outer shape, and its title. */
function identity(item: CodeItem): string {
  const titles = item.groups.flatMap(({ open, items }) =>
    open === "(" && items[0]?.head === '""' ? items[0].strings : [],
  );
  return [item.head, item.strings, ...titles].join("\n");
}

/** For each old item, the index of the new one that it became. Equal items pair first, in order where they can. */
export function pairItems(before: CodeItem[], after: CodeItem[]): (number | undefined)[] {
  const pairs: (number | undefined)[] = before.map(() => undefined);
  const taken = new Set<number>();
  for (const keyOf of [(item: CodeItem): string => item.text, identity]) {
    const free = new Map<string, { ahead: number[]; passed: number[] }>();
    for (const [at, item] of [...after.entries()].reverse()) {
      if (taken.has(at)) continue;
      const key = keyOf(item);
      const places = free.get(key) ?? { ahead: [], passed: [] };
      places.ahead.push(at);
      free.set(key, places);
    }
    let last = -1;
    for (const [at, item] of before.entries()) {
      const places = pairs[at] === undefined ? free.get(keyOf(item)) : undefined;
      if (places) {
        while ((places.ahead.at(-1) ?? last + 1) <= last) places.passed.push(places.ahead.pop() as number);
        pairs[at] = places.ahead.pop() ?? places.passed.pop();
      }
      const found = pairs[at];
      if (found === undefined) continue;
      taken.add(found);
      last = found;
    }
  }
  return pairs;
}

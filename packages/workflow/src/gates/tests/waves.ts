import type { TestCase } from "./schema.ts";

/** Each case comes after those of the list that it depends on. Cases in or behind a cycle are left out. */
export function inWaves(cases: readonly TestCase[]): TestCase[][] {
  const waiting = new Set(cases.map(({ id }) => id));
  const waves: TestCase[][] = [];
  for (;;) {
    const wave = cases.filter(
      ({ id, depends_on }) => waiting.has(id) && !depends_on.some((one) => waiting.has(one)),
    );
    if (wave.length === 0) return waves;
    for (const { id } of wave) waiting.delete(id);
    waves.push(wave);
  }
}

/** The ids along one cycle, with the first again at the end. */
export function findCycle(cases: readonly TestCase[]): string[] | undefined {
  const stuck = new Map(cases.map((one) => [one.id, one]));
  for (const { id } of inWaves(cases).flat()) stuck.delete(id);
  const path: string[] = [];
  let [id] = stuck.keys();
  while (id !== undefined && !path.includes(id)) {
    path.push(id);
    id = stuck.get(id)?.depends_on.find((one) => stuck.has(one));
  }
  return id === undefined ? undefined : [...path.slice(path.indexOf(id)), id];
}

/** The cases with these ids, and all that depend on them at any distance. */
export function withDependants(cases: readonly TestCase[], ids: readonly string[]): TestCase[] {
  const chosen = new Set(ids);
  for (const { id, depends_on } of inWaves(cases).flat())
    if (depends_on.some((one) => chosen.has(one))) chosen.add(id);
  return cases.filter(({ id }) => chosen.has(id));
}

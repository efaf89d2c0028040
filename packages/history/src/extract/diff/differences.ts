import { looksGenerated } from "./analysed.ts";
import type { AnalysedFile, DiffInput } from "./extractor.ts";

/** A name that one file gained, lost, or gave another value. */
export interface Difference {
  name: string;
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** Both sides of a file; undefined unless both were read and a person wrote them. */
export function bothSides(file: AnalysedFile, text: DiffInput["text"]): [string, string] | undefined {
  const before = text(file.oldOid);
  const after = text(file.newOid);
  if (before === undefined || after === undefined || looksGenerated(after || before)) return undefined;
  return [before, after];
}

export function differences(
  path: string,
  before: Map<string, string>,
  after: Map<string, string>,
): Difference[] {
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => ({ name, path, before: before.get(name), after: after.get(name) }));
}

/** A name that left one file and entered another was neither added nor removed. */
export function byKind(all: Difference[]): Record<"added" | "removed" | "changed", Difference[]> {
  const added = all.filter(({ before }) => before === undefined);
  const removed = all.filter(({ after }) => after === undefined);
  const without = (list: Difference[], others: Difference[]): Difference[] => {
    const names = new Set(others.map(({ name }) => name));
    return list.filter(({ name }) => !names.has(name));
  };
  return {
    added: without(added, removed),
    removed: without(removed, added),
    changed: all.filter(({ before, after }) => before !== undefined && after !== undefined),
  };
}

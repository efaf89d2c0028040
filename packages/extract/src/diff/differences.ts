import { looksGenerated } from "./classify-file.ts";
import type { AnalysedFile, DiffInput } from "./extractor.ts";

/** A name that one file gained, lost, or gave another value. */
export interface Difference {
  name: string;
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** Both sides of a file; undefined unless both were read and a person wrote them. */
export function readBothSides(file: AnalysedFile, text: DiffInput["text"]): [string, string] | undefined {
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
export function groupDifferences(all: Difference[]): Record<"added" | "removed" | "changed", Difference[]> {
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

/**
 * In a very large commit git lists a move as a deletion and an addition. Unless all of those were read,
 * what they hold may only have moved, and they are left out.
 */
export function withoutPossibleMoves(
  files: AnalysedFile[],
  wasRead: (file: AnalysedFile) => boolean,
): AnalysedFile[] {
  const added = files.filter(({ oldOid }) => !oldOid);
  const deleted = files.filter(({ newOid }) => !newOid);
  const isClear = added.length === 0 || deleted.length === 0 || [...added, ...deleted].every(wasRead);
  return isClear ? files : files.filter(({ oldOid, newOid }) => oldOid && newOid);
}

import type { DiffLine, FileChange, Hunk } from "@whytrail/git";
import { diffArrays } from "diff";
import type { Change } from "./types.ts";

/** A side is undefined where the file does not exist. */
export interface FileTexts {
  path: string;
  /** The earlier path of a renamed file. */
  oldPath?: string | undefined;
  before: string | undefined;
  after: string | undefined;
}

/** Aligning lines is quadratic in the edits. Past this many, the rest counts as replaced whole. */
const MAX_EDITS = 2000;

/** A change made of whole texts. `readOther` gives the files that it leaves alone. */
export function changeFromTexts(
  files: readonly FileTexts[],
  readOther: Change["read"] = async () => undefined,
): Change {
  const sides = {
    before: new Map(files.map(({ path, before }) => [path, before])),
    after: new Map(files.map(({ path, after }) => [path, after])),
  };
  for (const { oldPath, before } of files) {
    if (!oldPath) continue;
    sides.before.set(oldPath, before);
    if (!sides.after.has(oldPath)) sides.after.set(oldPath, undefined);
  }
  return {
    files: files.filter(({ oldPath, before, after }) => oldPath || before !== after).map(fileChange),
    read: async (path, side) => (sides[side].has(path) ? sides[side].get(path) : readOther(path, side)),
  };
}

function fileChange({ path, oldPath, before, after }: FileTexts): FileChange {
  const binary = [before, after].some((text) => text?.includes("\0"));
  const status = before === undefined ? "added" : after === undefined ? "deleted" : "modified";
  return {
    path,
    ...(oldPath && { oldPath }),
    status: oldPath ? "renamed" : status,
    binary,
    hunks: binary ? [] : hunksBetween(toLines(before), toLines(after)),
  };
}

/** Line ends do not count, since a checkout may have converted them. */
const toLines = (text: string | undefined): string[] =>
  text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];

function hunksBetween(before: string[], after: string[]): Hunk[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [old, next] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const aligned = old.length > 0 && next.length > 0 && diffArrays(old, next, { maxEditLength: MAX_EDITS });
  const parts = aligned || [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: next },
  ];
  const hunks: Hunk[] = [];
  let [oldStart, newStart] = [start + 1, start + 1];
  let open: Hunk | undefined;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) open = undefined;
    else if (value.length > 0) {
      if (!open) {
        open = { oldStart, newStart, lines: [] };
        hunks.push(open);
      }
      for (const text of value) open.lines.push({ kind: added ? "added" : "removed", text });
    }
    if (!added) oldStart += value.length;
    if (!removed) newStart += value.length;
  }
  // As git counts: a side without lines starts at the line before.
  return hunks.map(({ oldStart, newStart, lines }) => {
    const lacks = (kind: DiffLine["kind"]): number => Number(!lines.some((line) => line.kind === kind));
    return { oldStart: oldStart - lacks("removed"), newStart: newStart - lacks("added"), lines };
  });
}

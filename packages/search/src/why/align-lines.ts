import { diffArrays } from "diff";
import { overlap, shift } from "./ranges.ts";
import type { BlameSpan, LineRange } from "./types.ts";

const MAX_EDITS = 3000;

/** A run of lines on disk, and the committed lines that it is or replaces. */
export interface Stretch {
  disk: LineRange;
  committed: LineRange | undefined;
  edited: boolean;
}

export const withoutSpaces = (line: string): string => line.replace(/\s+/g, "");

/**
 * Matches the lines on disk with the committed ones, ignoring white space as blame does. `git diff` is not used,
 * since it would run the file's clean filter. Undefined when thousands of lines have moved.
 */
export function alignLines(committed: string[], disk: string[]): Stretch[] | undefined {
  const [before, after] = [committed.map(withoutSpaces), disk.map(withoutSpaces)];
  // A line that only one side has cannot match. Without those, even a rewrite is quick to compare.
  const shared = (lines: string[], other: Set<string>): number[] =>
    lines.flatMap((line, at) => (other.has(line) ? at : []));
  const [olds, news] = [shared(before, new Set(after)), shared(after, new Set(before))];
  const changes = diffArrays(
    olds.map((at) => before[at]),
    news.map((at) => after[at]),
    { maxEditLength: MAX_EDITS },
  );
  if (!changes) return undefined;
  const stretches: Stretch[] = [];
  let [oldDone, newDone] = [0, 0];
  const skipTo = (oldAt: number, newAt: number): void => {
    const replaced = oldAt > oldDone ? { start: oldDone + 1, end: oldAt } : undefined;
    if (newAt > newDone)
      stretches.push({ disk: { start: newDone + 1, end: newAt }, committed: replaced, edited: true });
  };
  let [oldIndex, newIndex] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count && !added && !removed; step++) {
      const [oldAt, newAt] = [olds[oldIndex + step] as number, news[newIndex + step] as number];
      const last = stretches.at(-1);
      skipTo(oldAt, newAt);
      if (last?.committed && oldAt === oldDone && newAt === newDone) {
        last.disk.end++;
        last.committed.end++;
      } else stretches.push({ disk: oneLine(newAt + 1), committed: oneLine(oldAt + 1), edited: false });
      [oldDone, newDone] = [oldAt + 1, newAt + 1];
    }
    if (!added) oldIndex += count;
    if (!removed) newIndex += count;
  }
  skipTo(before.length, after.length);
  return stretches;
}

const oneLine = (line: number): LineRange => ({ start: line, end: line });

/** The parts of `stretches` within these lines on disk. */
export function clipStretches(stretches: Stretch[], range: LineRange): Stretch[] {
  return stretches.flatMap(({ disk, committed, edited }) => {
    const part = overlap(disk, range);
    if (!part) return [];
    const isLineForLine = committed && committed.end - committed.start === disk.end - disk.start;
    return {
      disk: part,
      committed: isLineForLine ? shift(part, committed.start - disk.start) : committed,
      edited,
    };
  });
}

/** The parts of the committed `spans` in a stretch, numbered as on disk. */
export function renumberForDisk({ disk, committed }: Stretch, spans: BlameSpan[]): BlameSpan[] {
  if (!committed) return [];
  const isLineForLine = committed.end - committed.start === disk.end - disk.start;
  return spans.flatMap((span) => {
    const part = overlap(span, committed);
    if (!part) return [];
    if (!isLineForLine) return { ...span, ...disk, offset: undefined };
    const by = disk.start - committed.start;
    return { ...span, ...shift(part, by), offset: span.offset === undefined ? undefined : span.offset - by };
  });
}

import type { LineRange } from "./types.ts";

export function overlap(a: LineRange, b: LineRange): LineRange | undefined {
  const [start, end] = [Math.max(a.start, b.start), Math.min(a.end, b.end)];
  return start <= end ? { start, end } : undefined;
}

export function shift({ start, end }: LineRange, by: number): LineRange {
  return { start: start + by, end: end + by };
}

/** In order, with neighbours joined. */
export function joinRanges(ranges: LineRange[]): LineRange[] {
  const joined: LineRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

/** `line 4`, or `lines 4-9, 12 and 3 more places`. */
export function describeRanges(ranges: LineRange[], most = 6): string {
  const texts = joinRanges(ranges).map(({ start, end }) => (start === end ? `${start}` : `${start}-${end}`));
  const more = texts.length > most + 1 ? ` and ${texts.splice(most).length} more places` : "";
  return `${/^\d+$/.test(texts.join()) ? "line" : "lines"} ${texts.join(", ")}${more}`;
}

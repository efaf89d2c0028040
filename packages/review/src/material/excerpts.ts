/** The first and the last line, counted from 1. */
export type LineSpan = [number, number];

/** Lines kept on each side of a range. The widest that fits is taken. */
const MARGINS = [40, 10, 3, 0];

/** The lines that each hunk of a diff covers in the new file, by that file's path. */
export function changedLines(diff: string): Map<string, LineSpan[]> {
  const files = new Map<string, LineSpan[]>();
  for (const part of diff.split(/(?:^|\n)diff --git /)) {
    const [, plain, quoted] = /\n\+\+\+ (?:b\/([^\n]*)|("b\/[^\n]*"))\n/.exec(part) ?? [];
    const path: string | undefined = quoted ? JSON.parse(quoted).slice(2) : plain;
    const hunks = [...part.matchAll(/\n@@ -\d+,\d+ \+(\d+),(\d+) @@/g)];
    if (path)
      files.set(
        path,
        hunks.map(([, start, count]) => [Number(start), Number(start) + Number(count) - 1]),
      );
  }
  return files;
}

export const linesWith = (lines: readonly string[], words: readonly string[]): LineSpan[] =>
  lines.flatMap((line, at): LineSpan[] =>
    words.some((word) => line.includes(word)) ? [[at + 1, at + 1]] : [],
  );

/** The lines around `wanted`, each part under its line numbers. Undefined when there are none, or they do not fit. */
export function linesAround(
  lines: readonly string[],
  wanted: readonly LineSpan[],
  maxBytes: number,
): { text: string; ranges: LineSpan[] } | undefined {
  const present = wanted.filter(([first]) => first <= lines.length);
  for (const margin of present.length > 0 ? MARGINS : []) {
    const ranges: LineSpan[] = [];
    for (const [first, last] of present) {
      const range: LineSpan = [Math.max(1, first - margin), Math.min(lines.length, last + margin)];
      const before = ranges.at(-1);
      if (before && range[0] <= before[1] + 1) before[1] = range[1];
      else ranges.push(range);
    }
    const text = ranges
      .flatMap(([first, last]) => [`[Lines ${first}-${last}]`, ...lines.slice(first - 1, last)])
      .join("\n");
    if (Buffer.byteLength(text) <= maxBytes) return { text, ranges };
  }
  return undefined;
}

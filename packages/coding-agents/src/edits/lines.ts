/** Agents' tools forgive white space at the ends of lines, and take an exact match first. */
const FORMS = [(line: string) => line, (line: string) => line.trim()];

/** Where `wanted` first stands in `lines`, at `from` or later. -1 when nowhere. */
export function findLines(lines: readonly string[], wanted: readonly string[], from = 0): number {
  for (const form of FORMS) {
    const framed = (some: readonly string[]): string => `\n${some.map(form).join("\n")}\n`;
    const text = framed(lines.slice(from));
    const at = text.indexOf(framed(wanted));
    if (at >= 0) return from + text.slice(0, at).split("\n").length - 1;
  }
  return -1;
}

export const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

export const textOfLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

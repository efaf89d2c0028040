import type { CodeEntry, LineRange } from "@whytrail/search";

/** Neighbouring lines with the same entries behind them. */
export interface LineBlock {
  start: number;
  lines: string[];
  entries: CodeEntry[];
}

export function toLineBlocks(lines: string[], { start }: LineRange, entries: CodeEntry[]): LineBlock[] {
  const behind = lines.map((): CodeEntry[] => []);
  for (const entry of entries) {
    for (const range of entry.lines) {
      for (let line = range.start; line <= range.end; line++) behind[line - start]?.push(entry);
    }
  }
  const blocks: LineBlock[] = [];
  for (const [at, text] of lines.entries()) {
    const own = behind[at] ?? [];
    const last = blocks.at(-1);
    const isSame =
      last?.entries.length === own.length && own.every((entry, index) => entry === last.entries[index]);
    // A blank line has no reason, and would only break a block in two.
    if (last && (isSame || text.trim() === "")) last.lines.push(text);
    else blocks.push({ start: start + at, lines: [text], entries: own });
  }
  return blocks;
}

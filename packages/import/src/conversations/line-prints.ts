/** Any edit may hold a shorter line, such as `}` or `return nil`. In UTF-8 bytes, without spacing and punctuation. */
const SHORTEST_LINE = 10;

/** Four bytes for each telling line that a change brings in or takes out, so that no conversation's text is held. */
export interface LinePrints {
  added: Uint32Array;
  removed: Uint32Array;
}

/** FNV-1a. A collision only makes a candidate, which is then compared by its text. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

/** Only letters and digits count, since a formatter may have changed the spacing, quotes and commas before the commit. */
function printsOf(lines: readonly string[]): Set<number> {
  const prints = new Set<number>();
  for (const line of lines) {
    const letters = line.replace(/[^\p{L}\p{N}]+/gu, "");
    if (Buffer.byteLength(letters) >= SHORTEST_LINE) prints.add(hash(letters));
  }
  return prints;
}

/** A line on both sides was only context. */
export function linePrints(addedLines: readonly string[], removedLines: readonly string[]): LinePrints {
  const [added, removed] = [printsOf(addedLines), printsOf(removedLines)];
  const only = (one: Set<number>, other: Set<number>): Uint32Array =>
    Uint32Array.from([...one].filter((print) => !other.has(print)));
  return { added: only(added, removed), removed: only(removed, added) };
}

export const countLines = ({ added, removed }: LinePrints): number => added.length + removed.length;

const SIGNATURE_LINE = /^(?:[\w-]{1,30}-(?:by|id|refs)|cc): /i;
/** Made when used: a pattern with \p is slow to make, and most commits need none. */
const longWord = (): RegExp => /[\p{L}\p{N}]{3,}/gu;

/** The lines of a message's body with words that are not in `kept`. Search must find whatever `git log --grep` would. */
export function unusedMessageLines(body: string[], kept: string): string {
  const keptLines = new Set(kept.split("\n"));
  const others = body.filter((line) => line && !keptLines.has(line) && !SIGNATURE_LINE.test(line));
  if (others.length === 0) return "";
  const known = new Set(kept.toLowerCase().match(longWord()));
  const isLeftOut = (line: string): boolean => {
    const words =
      line
        .toLowerCase()
        .replace(/^[\s*-]{0,8}[\p{L} ]{1,16}\**[:：]/u, "")
        .match(longWord()) ?? [];
    return words.some((word) => word !== "because" && !known.has(word));
  };
  return others.filter(isLeftOut).join("\n").trim();
}

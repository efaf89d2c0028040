const WIDE = "\\u2e80-\\ua4cf\\uac00-\\ud7a3\\uf900-\\ufaff\\uff01-\\uff60";
const WIDE_CHARACTER = new RegExp(`[${WIDE}]`, "g");
/** A line may break after a space or any Chinese character, but not before its closing punctuation. */
const UNBREAKABLE = new RegExp(`[${WIDE}][，。、；：？！）]* ?|[^ ${WIDE}]+ ?`, "g");

/** Text as lines of `columns` at most. A longer word, such as a URL, stays whole. */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  let line = "";
  let used = 0;
  for (const [piece] of text.replace(/\s+/g, " ").matchAll(UNBREAKABLE)) {
    const width = piece.length + (piece.match(WIDE_CHARACTER)?.length ?? 0);
    if (line && used + width - (piece.endsWith(" ") ? 1 : 0) > columns) {
      lines.push(line.trimEnd());
      line = "";
      used = 0;
    }
    line += piece;
    used += width;
  }
  return [...lines, line.trimEnd()];
}

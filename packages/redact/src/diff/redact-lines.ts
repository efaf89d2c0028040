import { REDACTED_MARK } from "../span.ts";
import type { Redactor } from "../types.ts";

/**
 * Redacts a text as a whole, and keeps every line at its number, although a secret of many lines becomes one mark.
 * The original only says how many lines a mark stands for: all that is returned comes from the redactor.
 */
export function redactLines(text: string, redactor: Redactor): string[] {
  const [first = "", ...pieces] = redactor.text(text).split(REDACTED_MARK);
  let result = first;
  let at = first.length;
  for (const [index, piece] of pieces.entries()) {
    const found = index === pieces.length - 1 ? text.length - piece.length : text.indexOf(piece, at);
    const end = Math.max(found, at);
    result += text.slice(at, end).split("\n").fill(REDACTED_MARK).join("\n") + piece;
    at = end + piece.length;
  }
  return result.split("\n");
}

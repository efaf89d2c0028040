import { findGlob, findLiteral, isGlob, matchesWhole } from "./glob.ts";
import { MARK, type Span } from "./span.ts";

/** Where the patterns occur, outside the marks of an earlier redaction. */
export function findDenied(text: string, deny: readonly string[]): Span[] {
  const spans: Span[] = [];
  let offset = 0;
  for (const part of text.split(MARK)) {
    for (const pattern of deny) {
      for (const { start, end } of (isGlob(pattern) ? findGlob : findLiteral)(pattern, part)) {
        spans.push({ start: offset + start, end: offset + end });
      }
    }
    offset += part.length + MARK.length;
  }
  return spans;
}

/** A glob must match the whole secret. A literal may also hold the text around it, such as its name. */
export function isAllowed(text: string, { start, end }: Span, allow: readonly string[]): boolean {
  return allow.some((pattern) => {
    if (isGlob(pattern) && matchesWhole(pattern, text.slice(start, end))) return true;
    if (pattern.length < end - start) return false;
    return text.slice(Math.max(0, end - pattern.length), start + pattern.length).includes(pattern);
  });
}

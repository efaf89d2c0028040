import { findGlob, findLiteral, isGlob, matchesWhole } from "./glob.ts";
import { findDespiteMarkup } from "./markup.ts";
import { matchEnd } from "./scan.ts";
import { REDACTED_MARK, type Span } from "./span.ts";

/**
 * Each pattern in every spelling: macOS stores an accent apart from its letter, and pasted text may have no-break
 * spaces.
 */
export function allSpellings(patterns: readonly string[]): string[] {
  const spellings = patterns.flatMap((pattern) =>
    /[^ -~]/.test(pattern)
      ? [pattern, ...["NFC", "NFD"].map((form) => pattern.normalize(form).replace(/[\u00a0\u202f]/g, " "))]
      : pattern,
  );
  return [...new Set(spellings)];
}

/** Words with any white space between them, since a message is wrapped wherever its line is full. */
function findPhrase(phrase: string, text: string): Span[] {
  const words = phrase.trim().split(" ").filter(Boolean);
  const spans = findLiteral(phrase, text);
  if (words.length < 2 || !words.every((word) => text.includes(word))) return spans;
  const source = words.map((word) => word.replace(/[\\^$.+()[\]{}|]/g, "\\$&")).join("\\s{1,40}");
  for (const match of text.matchAll(new RegExp(source, "g")))
    spans.push({ start: match.index, end: matchEnd(match) });
  return spans;
}

/** Where the patterns occur, outside the marks of an earlier redaction. */
export function findDenied(text: string, deny: readonly string[]): Span[] {
  const spans: Span[] = [];
  const find = (seen: string): Span[] =>
    deny.flatMap((pattern) => (isGlob(pattern) ? findGlob : findPhrase)(pattern, seen));
  let offset = 0;
  for (const part of text.split(REDACTED_MARK)) {
    for (const { start, end } of findDespiteMarkup(part, find)) {
      spans.push({ start: offset + start, end: offset + end });
    }
    offset += part.length + REDACTED_MARK.length;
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

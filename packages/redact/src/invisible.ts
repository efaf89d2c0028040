import { findWithout, type Span } from "./span.ts";

// Colour codes, as `grep --color` leaves inside a token, and whatever else a terminal or a page does not show.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to see past
  /\x1b\[[0-?]*[ -/]*[@-~]|\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;

/** A stand-in of the same length that separates two words, so that the "32m" of a colour code joins neither. */
const asGap = (unseen: string): string => (unseen === "\r" ? "\n" : unseen.charAt(0).repeat(unseen.length));

/** Runs `find` twice: with invisible characters as gaps between words, and with them removed, as a reader sees the text. */
export function findDespiteInvisible(text: string, find: (text: string) => Span[]): Span[] {
  if (!/[^ -~\n]/.test(text)) return find(text);
  if (text.search(INVISIBLE) < 0) return find(text);
  return [...find(text.replace(INVISIBLE, asGap)), ...findWithout(text, INVISIBLE, find)];
}

import { findWithout, type Span } from "./span.ts";

type Find = (text: string) => Span[];

/** What a Markdown formatter puts into a name or a key, as in `ghp\_…`. It is doubled inside JSON. */
const ESCAPE_IN_WORD = /(?<=[\w-])\\{1,2}(?=[_-])/g;
/** Escapes, code spans, emphasis, inline tags, and all of a link but its words. */
const MARKUP =
  /\\(?=[!-/:-@[-`{-~])|[`*]|~~|<\/?(?:b|i|em|strong|code)>|\[(?=[^[\]]{1,200}\][([])|\]\([^()\s]{0,500}\)|\]\[[^[\]]{0,100}\]/g;
/** Underscores at the edge of a word are emphasis, unless they belong to the name, so both readings are tried. */
const EDGE_UNDERSCORES = /(?<!\w)_{1,3}|_{1,3}(?!\w)/g;
const OPENING = /[`*[]{1,4}$/;
const CLOSING = /^[`*]{0,4}(?:\]\([^()\s]{0,500}\))?/;

/** Runs `find` on the text as written, and without the backslashes inside its words. */
export function findDespiteEscapes(text: string, find: Find): Span[] {
  if (!text.includes("\\_") && !text.includes("\\-")) return find(text);
  return find(text).concat(findWithout(text, ESCAPE_IN_WORD, find));
}

/** Runs `find` on the text as written, and as it reads once its Markdown is rendered. */
export function findDespiteMarkup(text: string, find: Find): Span[] {
  const findPlain: Find = (plain) => find(plain).concat(findWithout(plain, EDGE_UNDERSCORES, find));
  const across = findWithout(text, MARKUP, findPlain).map((span) => withOuterMarks(text, span));
  return findPlain(text).concat(across);
}

/** A span that holds one mark of a pair takes the marks beside it too, so that none is left unpaired. */
function withOuterMarks(text: string, { start, end }: Span): Span {
  if (!/[`*[\]]/.test(text.slice(start, end))) return { start, end };
  const before = OPENING.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? "";
  const after = CLOSING.exec(text.slice(end, end + 510))?.[0] ?? "";
  return { start: start - before.length, end: end + after.length };
}

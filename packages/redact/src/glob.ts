import type { Span } from "./span.ts";

const WORD_END = /[\s\0"'`<>()[\]{},;\u2018-\u201f\u3000-\u9fff\uff00-\uffef]/;
const FIELD_END = "=:/@";
const NONE = Number.POSITIVE_INFINITY;

export function isGlob(pattern: string): boolean {
  return pattern.includes("*") || pattern.includes("?");
}

/**
 * Follows every partial match at once and keeps, for each place in the glob, the earliest start that reaches it.
 * That takes time in proportion to the text, where a regular expression of several stars would not.
 */
function matchGlob(glob: string, text: string, wild: (character: string, place: number) => boolean): Span[] {
  const spans: Span[] = [];
  const starts = new Array<number>(glob.length + 1).fill(NONE);
  const startAt = (place: number): number => starts[place] ?? NONE;
  for (let at = 0; at <= text.length; at++) {
    starts[0] = Math.min(startAt(0), at);
    for (let place = 0; place < glob.length; place++) {
      if (glob[place] === "*") starts[place + 1] = Math.min(startAt(place + 1), startAt(place));
    }
    const start = startAt(glob.length);
    if (start < at) {
      if (spans.at(-1)?.start === start) spans.pop();
      spans.push({ start, end: at });
    }
    const character = text.charAt(at);
    starts[glob.length] = NONE;
    for (let place = glob.length - 1; place >= 0; place--) {
      const from = startAt(place);
      if (from === NONE) continue;
      const symbol = glob[place];
      const fits = symbol === character || ((symbol === "*" || symbol === "?") && wild(character, place));
      if (symbol === "*" && fits) continue;
      if (fits) starts[place + 1] = Math.min(startAt(place + 1), from);
      starts[place] = NONE;
    }
  }
  return spans;
}

export function matchesWhole(glob: string, value: string): boolean {
  return matchGlob(glob, value, () => true).some(({ start, end }) => start === 0 && end === value.length);
}

export function findLiteral(literal: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(literal); at >= 0; at = text.indexOf(literal, at + 1)) {
    spans.push({ start: at, end: at + literal.length });
  }
  return spans;
}

/** Where `glob` occurs. Wildcards stay inside a word, and a leading one inside a field of a URL or assignment. */
export function findGlob(glob: string, text: string): Span[] {
  if (!glob.split(/[*?]/).every((piece) => text.includes(piece))) return [];
  const wild = (character: string, place: number): boolean =>
    !WORD_END.test(character) && !(place === 0 && FIELD_END.includes(character));
  const spans = matchGlob(glob, text, wild);
  for (const span of glob.endsWith("*") ? spans : []) {
    if (span.end - span.start >= glob.length && ".:".includes(text.charAt(span.end - 1))) span.end--;
  }
  return [...spans, ...findLiteral(glob, text)];
}

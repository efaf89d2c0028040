import { BOM } from "./agents/config-file.ts";

/** A text as ranges of another, with the white space between them spelled out. */
export type Excerpts = (string | [start: number, end: number])[];

// Whole words, since letters that were picked one by one from a known text would spell the word out.
const TOKEN = /^\xef\xbb\xbf|[ \t\r\n]+|\w+|./gs;

const isLayout = (token: string): boolean => token === BOM || /^[ \t\r\n]/.test(token);

/** `text` in terms of `source`, holding none of its words. Undefined unless `source` has them all, in order. */
export function toExcerpts(text: string, source: string): Excerpts | undefined {
  const excerpts: Excerpts = [];
  const offered = source.matchAll(TOKEN);
  let next: RegExpExecArray | undefined = offered.next().value;
  for (const [token] of text.matchAll(TOKEN)) {
    if (isLayout(token) && next?.[0] !== token) {
      excerpts.push(token);
      continue;
    }
    while (next && next[0] !== token) next = offered.next().value;
    if (!next) return undefined;
    const [last, end] = [excerpts.at(-1), next.index + token.length];
    if (Array.isArray(last) && last[1] === next.index) last[1] = end;
    else excerpts.push([next.index, end]);
    next = offered.next().value;
  }
  return excerpts;
}

export function fromExcerpts(excerpts: Excerpts, source: string): string {
  return excerpts.map((part) => (typeof part === "string" ? part : source.slice(...part))).join("");
}

// Read by hand: micromark and markdown-it take quadratic time on crafted text, and `#Title` is no heading to them.
import { printable } from "@whytrail/system";

/** A line of Markdown that says something. */
export interface OutlineLine {
  number: number;
  text: string;
  isCode: boolean;
  /** Of a heading. A line that is all bold counts as the lowest. */
  level?: number;
}

const BOLD_LEVEL = 7;
const NUMBERING =
  /^(?:(?:section |part |第)?[([]?(?:\d+(?:\.\d+)*|[一二三四五六七八九十]+|(?:[ivx]+|[a-z])(?=[.)]))(?:部分|[章节.)\]、:])?)?[^\p{L}]*/u;

/** Leaves out comments, front matter, rules and empty lines. */
export function readOutline(markdown: string): OutlineLine[] {
  const rows = markdown.split(/\r\n?|\n/);
  const start =
    /^---\s*$/.test(rows[0] ?? "") && /^\w+:/.test(rows[1] ?? "") ? rows.indexOf("---", 1) + 1 : 0;
  const lines: OutlineLine[] = [];
  const comment = { isOpen: false };
  let fence = "";
  for (let at = start; at < rows.length; at++) {
    const row = printable(rows[at] ?? "")
      .replace(/[\u200B\uFEFF]/g, "")
      .replace(/[\u00A0\u3000]/g, " ");
    if (fence) {
      if (row.trim().startsWith(fence)) fence = "";
      else if (row.trim()) lines.push({ number: at + 1, text: row.trimEnd(), isCode: true });
      continue;
    }
    const text = uncommented(row, comment).trimEnd();
    const opening = /^\s*(`{3,}(?!`)|~{3,})/.exec(text);
    const above = lines.at(-1);
    if (opening && !text.includes("`", opening[0].length)) fence = opening[1] ?? "";
    else if (/^ {0,3}(?:={2,}|-{2,})$/.test(text) && above?.number === at && isPlain(above))
      above.level = text.includes("=") ? 1 : 2;
    else if (/[^\s\-=*_|:>+]/.test(text)) lines.push({ number: at + 1, isCode: false, ...withLevel(text) });
  }
  return lines;
}

const isPlain = ({ level, isCode, text }: OutlineLine): boolean =>
  !level && !isCode && !/^(?:\s|[-*+|]\s)/.test(text);

function withLevel(text: string): Pick<OutlineLine, "text" | "level"> {
  const hashes = /^ {0,3}(#{1,6})(?=[\s\p{L}]|\d+[.、])/u.exec(text);
  if (hashes) return { text: text.slice(hashes[0].length).trim(), level: hashes[1]?.length ?? 1 };
  const bold = /^\*\*([^*]{1,80})\*\*[:：]?$/.exec(text)?.[1];
  return bold ? { text: bold, level: BOLD_LEVEL } : { text };
}

function uncommented(row: string, comment: { isOpen: boolean }): string {
  let kept = "";
  let isQuoted = false;
  for (const piece of row.split(/(<!--|-->|`)/)) {
    if (comment.isOpen) comment.isOpen = piece !== "-->";
    else if (piece === "<!--" && !isQuoted) comment.isOpen = true;
    else {
      if (piece === "`") isQuoted = !isQuoted;
      kept += piece;
    }
  }
  return kept;
}

/** A heading's words, without its number, emphasis or emoji. */
export const headingWords = ({ text }: OutlineLine): string =>
  text
    .slice(0, 200)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .replace(NUMBERING, "")
    .replace(/[\s*_-]+/g, " ")
    .trim();

/** A line without its code, where a word such as TODO is meant literally. */
export const withoutCode = ({ text, isCode }: OutlineLine): string =>
  isCode ? "" : text.replace(/`[^`]*`/g, "`");

export const LIST_MARK = /^\s*(?:[-*+•]\s+|\d{1,4}(?:[.)]\s+|[.)](?=\p{L}|$)|、\s*))(?:\[[ xX]\]\s*)?/u;

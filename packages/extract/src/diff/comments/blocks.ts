import type { SourceLanguage } from "../source/languages.ts";
import { scanCommentsAndStrings } from "../source/scan.ts";

/** One block comment or docstring, or a run of line comments, without the markers. */
export interface CommentBlock {
  /** The line that it starts on, from 1. */
  line: number;
  lines: string[];
  /** Written in the language's form for API documentation. */
  isDoc: boolean;
}

const DOC_START = /^(?:#:|\/\*[*!]|\/\/[/!]|-- [|^]|\{-[|^]|\(\*\*|<#)/;
const LINE_MARKER = /^\s*(?:\/\/[/!]*|#+:?|--+|;+|%+) ?/;
const BLOCK_START = /^(?:\/\*+!?|<!--|\{-|\(\*+|<#|--\[\[) ?/;
const BLOCK_END = /(?:\*\/|-->|-\}|\*\)|#>|\]\])$/;

/** The comments that start at `fromLine` or later. */
export function commentBlocks(text: string, language: SourceLanguage, fromLine: number): CommentBlock[] {
  const blocks: CommentBlock[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");
  let run: { end: number; column: number; line: number } | undefined;
  for (const { kind, start, end } of scanCommentsAndStrings(text, language)) {
    const isDocstring = kind === "string" && opensDocstring(text, start, language);
    if (kind === "string" && !isDocstring) continue;
    for (; lineEnd !== -1 && lineEnd < start; lineEnd = text.indexOf("\n", lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    if (line < fromLine) continue;
    const comment = text.slice(start, end);
    if (isDocstring) {
      blocks.push({ line, lines: comment.replace(/^["']{3}|["']{3}$/g, "").split(/\r?\n/), isDoc: true });
      run = undefined;
      continue;
    }
    const column = start - lineStart;
    const lines =
      kind === "line"
        ? [comment.replace(/\r.*/s, "").replace(LINE_MARKER, "").trimEnd()]
        : blockLines(comment);
    const continues =
      kind === "line" &&
      run?.line === line - 1 &&
      run.column === column &&
      !text.slice(run.end, start).trim();
    if (continues) blocks.at(-1)?.lines.push(...lines);
    else blocks.push({ line, lines, isDoc: DOC_START.test(comment) });
    const block = blocks.at(-1) as CommentBlock;
    if (language === "go") block.isDoc = isGoDocComment(block.lines[0] ?? "", text.slice(end, end + 200));
    run = kind === "line" ? { end, column, line } : undefined;
  }
  return blocks;
}

/** A Python string that starts a module, or stands alone after a line that opens a block. */
function opensDocstring(text: string, start: number, language: SourceLanguage): boolean {
  if (language !== "python" || !/^(?:"""|''')/.test(text.slice(start, start + 3))) return false;
  const lines = text.slice(Math.max(start - 400, 0), start).split("\n");
  if (!/^\s*[ru]?$/.test(lines.pop() ?? "")) return false;
  const before = lines.findLast((one) => !/^\s*(?:#|$)/.test(one));
  return before === undefined
    ? start <= 400
    : /:\s*(?:#.*)?$/.test(before) && !/["']:/.test(before.slice(-3));
}

function blockLines(comment: string): string[] {
  return comment
    .replace(BLOCK_END, "")
    .replace(BLOCK_START, "")
    .split("\n")
    .map((line) => line.replace(/^\s*\*+(?: |$|\r)/, "").trimEnd());
}

/** Go documents a name with a plain comment that starts with it. */
function isGoDocComment(opening: string, following: string): boolean {
  const [, keyword, name] =
    /^\r?\n\s*(?:(package|func|type|var|const) (?:\([^)]*\) )?)?(\w+)/.exec(following) ?? [];
  return (
    keyword === "package" ||
    (name !== undefined && opening.split(" ", 2).includes(name) && (Boolean(keyword) || /^[A-Z]/.test(name)))
  );
}

import type { Language } from "../source/languages.ts";
import { scan } from "../source/scan.ts";

/** One block comment, or a run of line comments, without the markers. */
export interface CommentBlock {
  /** The line that it starts on, from 1. */
  line: number;
  lines: string[];
  /** Written in the language's form for API documentation. */
  isDoc: boolean;
}

const DOC_START = /^(?:\/\*[*!]|\/\/[/!]|-- [|^]|\{-[|^]|\(\*\*|<#)/;
const LINE_MARKER = /^\s*(?:\/\/[/!]*|#+|--+|;+|%+) ?/;
const BLOCK_START = /^(?:\/\*+!?|<!--|\{-|\(\*+|<#|--\[\[) ?/;
const BLOCK_END = /(?:\*\/|-->|-\}|\*\)|#>|\]\])$/;
/** Go documents a name with a plain comment that starts with it. */
const GO_DOC = /^\/\/ (?:An? |The )?(?:Package \w+|[A-Za-z]\w* (?:is|are|[a-z]+s)\b)/;

export function commentBlocks(text: string, language: Language): CommentBlock[] {
  const blocks: CommentBlock[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");
  let run: { end: number; column: number; line: number } | undefined;
  for (const { kind, start, end } of scan(text, language)) {
    if (kind === "string") continue;
    for (; lineEnd !== -1 && lineEnd < start; lineEnd = text.indexOf("\n", lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    const comment = text.slice(start, end);
    const column = start - lineStart;
    const lines = kind === "line" ? [comment.replace(LINE_MARKER, "").trimEnd()] : blockLines(comment);
    const continues =
      kind === "line" &&
      run?.line === line - 1 &&
      run.column === column &&
      !text.slice(run.end, start).trim();
    if (continues) blocks.at(-1)?.lines.push(...lines);
    else {
      const isDoc = DOC_START.test(comment) || (language === "go" && column === 0 && GO_DOC.test(comment));
      blocks.push({ line, lines, isDoc });
    }
    run = kind === "line" ? { end, column, line } : undefined;
  }
  return blocks;
}

function blockLines(comment: string): string[] {
  return comment
    .replace(BLOCK_END, "")
    .replace(BLOCK_START, "")
    .split("\n")
    .map((line) => line.replace(/^\s*\*+(?: |$|\r)/, "").trimEnd());
}

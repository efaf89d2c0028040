import { posix } from "node:path";
import {
  commentParagraphs,
  givesReason,
  isLicence,
  type SourceLanguage,
  scanCommentsAndStrings,
  shortenProse,
  sourceLanguageFor,
} from "@whytrail/extract";
import { isSecretsFile, type Redactor, redactLines } from "@whytrail/redact";
import type { CodeHistory } from "./code-history.ts";
import { type Covering, coveringComments, type PlacedComment } from "./covering.ts";
import type { CodeComment, LineRange } from "./types.ts";

const MAX_COMMENTS = 6;
const MAX_CHARACTERS = 700;
const SHORT_DOC_PARAGRAPHS = 4;
/** Comments are sought for this many lines of a range. */
const MAX_LINES = 200;
/** How far past the lines the file is read, so that a comment which starts in them is whole. */
const LINES_AFTER = 300;

const OPENER = /^\s*(?:\/\*+!?|<!--|\{-|\(\*+|<#|--\[\[|"""|''')/;
const CLOSER = /(?:\*\/|-->|-\}|\*\)|#>|\]\]|"""|''')$/;
const LINE_MARKER = /^\s*(?:\/\/[/!]*|#+:?|--+|;+|%+)/;
const DOC_START = /^(?:\/\*[*!]|\/\/[/!]|#:|-- [|^]|\(\*\*)/;

/** What the code says of itself at these lines, redacted: first the comments that give a reason, then the nearest. */
export function quoteComments(
  path: string,
  { lines, spans }: Pick<CodeHistory, "lines" | "spans">,
  range: LineRange,
  redactor: Redactor,
): CodeComment[] {
  const language = sourceLanguageFor(posix.basename(path));
  // A file of secrets that was renamed is still one.
  if (!language || [path, ...spans.flatMap(({ names }) => names)].some(isSecretsFile)) return [];
  const end = Math.min(range.end, range.start + MAX_LINES - 1, lines.length);
  const source = lines.slice(0, end + LINES_AFTER).join("\n");
  // No rule would find a secret in garbled text.
  if (/[\0\ufffd]/.test(source)) return [];
  const code = redactLines(source.replace(/^\ufeff/, "").replaceAll("\r", ""), redactor);
  const byLine = placeComments(code.join("\n"), language);
  const found = new Map<PlacedComment, Covering & { covers: LineRange }>();
  for (let line = range.start; line <= end; line++) {
    for (const covering of coveringComments(code, byLine, line)) {
      const known = found.get(covering.comment);
      found.set(covering.comment, {
        ...(known ?? covering),
        covers: { start: known?.covers.start ?? line, end: line },
      });
    }
  }
  const quotes = [...found.values()].flatMap(({ comment, isOfDefinition, covers }): CodeComment[] => {
    const { kind, start, end } = comment;
    const { text, gives_reason } = excerpt(comment, code.slice(covers.start - 1, covers.end), isOfDefinition);
    // Joining a comment's lines can put a secret beside the word that gives it away.
    const quoted = shortenProse(redactor.text(text), MAX_CHARACTERS);
    const about = isOfDefinition ? "definition" : "lines";
    return text ? [{ kind, about, path, start, end, covers, text: quoted, gives_reason }] : [];
  });
  return quotes.sort((a, b) => Number(b.gives_reason) - Number(a.gives_reason)).slice(0, MAX_COMMENTS);
}

/** Each line's comment. Line comments that follow each other at one depth are one. */
function placeComments(text: string, language: SourceLanguage): Map<number, PlacedComment> {
  const byLine = new Map<number, PlacedComment>();
  let [line, lineStart, lineEnd] = [1, 0, text.indexOf("\n")];
  let run: { comment: PlacedComment; column: number } | undefined;
  for (const span of scanCommentsAndStrings(text, language)) {
    for (; lineEnd !== -1 && lineEnd < span.start; lineEnd = text.indexOf("\n", lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    const written = text.slice(span.start, span.end);
    const column = span.start - lineStart;
    const before = text.slice(lineStart, lineStart + Math.min(column, 200)).trim();
    const isBelow = span.kind === "string";
    if (
      isBelow &&
      !(language === "python" && /^[ru]?$/i.test(before) && isDocstring(text, lineStart, written))
    )
      continue;
    if (line === 1 && written.startsWith("#!")) continue;
    const said =
      span.kind === "line"
        ? written.replace(LINE_MARKER, "")
        : written
            .replace(CLOSER, "")
            .replace(OPENER, "")
            .replace(/^[ \t]*\*+(?= |$)/gm, "");
    if (span.kind === "line" && !before && run?.comment.end === line - 1 && run.column === column) {
      run.comment.end = line;
      run.comment.text += `\n${said}`;
      byLine.set(line, run.comment);
      continue;
    }
    const comment: PlacedComment = {
      kind: isBelow || DOC_START.test(written) ? "docstring" : "comment",
      start: line,
      end: line + written.split("\n").length - 1,
      isTrailing: !isBelow && before !== "",
      isBelow,
      text: said,
    };
    for (let at = line; at <= comment.end; at++) byLine.set(at, comment);
    run = span.kind === "line" ? { comment, column } : undefined;
  }
  return byLine;
}

/** Any other string that starts a line is data, such as an argument. */
function isDocstring(text: string, lineStart: number, written: string): boolean {
  const previous = text.slice(Math.max(lineStart - 400, 0), lineStart).trimEnd();
  return /^(?:"""|''')/.test(written) && /(?:^|:|#.*)$/.test(previous.slice(previous.lastIndexOf("\n") + 1));
}

/** A comment whole. Of documentation, the opening and the paragraphs that give a reason or name what the lines do. */
function excerpt(
  { kind, text }: PlacedComment,
  asked: string[],
  isOfDefinition: boolean,
): Pick<CodeComment, "text" | "gives_reason"> {
  const isDoc = kind === "docstring";
  // A directive's own line, such as `.. versionchanged:: 2.1`, is markup.
  const prose = isDoc ? text.replace(/^[ \t]*(?:\.\. [\w-]+::.*$|(?=:\w[\w ]*:\s))/gm, "\n") : text;
  const paragraphs = (isLicence(text) ? [] : commentParagraphs(prose)).filter((said) =>
    /\p{L}{2}/u.test(said),
  );
  const isReason = (said: string): boolean => givesReason(said, kind);
  const marks = asked
    .map((line) => line.slice(0, 400))
    .join(" ")
    .match(/\b(?:\d{3,}|[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+|[A-Z]+_[A-Z_]+)\b|(?<=["'])[\w.-]{4,}(?=["'])/g);
  const namesLines = (said: string): boolean =>
    marks?.some((mark) => said.toLowerCase().includes(mark.toLowerCase())) ?? false;
  // A reason deep in a definition's long documentation is likely about another of its lines.
  const isShort = !isOfDefinition || paragraphs.length <= SHORT_DOC_PARAGRAPHS;
  const kept = paragraphs.filter(
    (said, at) => !isDoc || at === 0 || namesLines(said) || (isShort && isReason(said)),
  );
  return {
    text: kept
      .map((said, at) =>
        at > 0 && paragraphs[paragraphs.indexOf(said) - 1] !== kept[at - 1] ? `… ${said}` : said,
      )
      .join(" "),
    gives_reason: kept.some(isReason),
  };
}

import type { SourceLanguage } from "./languages.ts";
import { scanScript } from "./script.ts";
import { type SourceSpan, syntaxFor, type TableLanguage } from "./syntax.ts";

const MARKUP = /<!--[\s\S]*?(?:-->|$)|(<(script|style)\b[^<>]*>)([\s\S]*?)(?:<\/\2|$)/gi;

const patterns = new Map<string, RegExp>();

function compiledPattern(language: TableLanguage): RegExp {
  let pattern = patterns.get(language);
  if (!pattern) {
    const { line, block = "(?!)", strings } = syntaxFor(language);
    pattern = new RegExp(
      [`(${block})`, `(${line ? `(?:${line})[^\\n]*` : "(?!)"})`, ...strings].join("|"),
      "g",
    );
    patterns.set(language, pattern);
  }
  return pattern;
}

/** The comments of a file, and at least its strings of several lines, in order. */
export function scanCommentsAndStrings(text: string, language: SourceLanguage): SourceSpan[] {
  if (language === "markup") return scanMarkup(text);
  if (language === "js") return scanScript(text);
  return Array.from(text.matchAll(compiledPattern(language)), toSpan);
}

function toSpan(match: RegExpExecArray): SourceSpan {
  const kind = match[1] ? "block" : match[2] ? "line" : "string";
  return { kind, start: match.index, end: match.index + match[0].length };
}

function scanMarkup(text: string): SourceSpan[] {
  return [...text.matchAll(MARKUP)].flatMap(
    ({ 0: all, 1: tag, 2: name, 3: body = "", index }): SourceSpan[] => {
      if (!tag) return [{ kind: "block", start: index, end: index + all.length }];
      const offset = index + tag.length;
      return scanCommentsAndStrings(body, name?.toLowerCase() === "script" ? "js" : "scss").map(
        ({ kind, start, end }) => ({
          kind,
          start: start + offset,
          end: end + offset,
        }),
      );
    },
  );
}

/** The file without its comments, and without the strings that span lines and so could pass for code. */
export function codeOnly(text: string, language: SourceLanguage): string {
  let code = "";
  let at = 0;
  for (const { kind, start, end } of scanCommentsAndStrings(text, language)) {
    if (kind === "string" && !text.slice(start, end).includes("\n")) continue;
    code += text.slice(at, start) + (kind === "string" ? '""' : "");
    at = end;
  }
  return code + text.slice(at);
}

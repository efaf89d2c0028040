import type { Language } from "./languages.ts";
import { syntaxOf } from "./syntax.ts";

/** A stretch of a source file that is not code. */
export interface Span {
  kind: "line" | "block" | "string";
  start: number;
  end: number;
}

const REGEX_LITERAL = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*\/?/y;
const TEMPLATE_TEXT = /[^`\\$]*(?:(?:\\[\s\S]|\$(?!\{))[^`\\$]*)*(?:`|\$\{)?/y;
const BEFORE_REGEX = /(?:[(,=:[!&|?;{]|=>|\b(?:return|case)|^)\s*$/;
const MARKUP = /<!--[\s\S]*?(?:-->|$)|(<(script|style)\b[^<>]*>)([\s\S]*?)(?:<\/\2|$)/gi;

const patterns = new Map<string, RegExp>();

function patternOf(language: Exclude<Language, "markup">, code = ""): RegExp {
  let pattern = patterns.get(language + code);
  if (!pattern) {
    const { line, block = "(?!)", strings } = syntaxOf(language);
    const kinds = [`(${block})`, `(${line ? `(?:${line})[^\\n]*` : "(?!)"})`, ...strings];
    pattern = new RegExp([...kinds, ...(code ? [code] : [])].join("|"), "g");
    patterns.set(language + code, pattern);
  }
  return pattern;
}

/** The comments and strings of a file, in order. */
export function scan(text: string, language: Language): Span[] {
  if (language === "markup") return scanMarkup(text);
  if (language === "js") return scanScript(text);
  return Array.from(text.matchAll(patternOf(language)), toSpan);
}

function toSpan(match: RegExpExecArray): Span {
  const kind = match[1] ? "block" : match[2] ? "line" : "string";
  return { kind, start: match.index, end: match.index + match[0].length };
}

/** JavaScript's templates nest, and its regular expressions may hold quotes. */
function scanScript(text: string): Span[] {
  const spans: Span[] = [];
  const outside = patternOf("js", "[`/]");
  const inside = patternOf("js", "[`/{}]");
  /** The braces open within templates: true for `${`. */
  const braces: boolean[] = [];
  const literal = (pattern: RegExp, start: number, from: number): number => {
    pattern.lastIndex = from;
    pattern.test(text);
    spans.push({ kind: "string", start, end: pattern.lastIndex });
    return pattern.lastIndex;
  };
  for (let at = 0; ; ) {
    const pattern = braces.length > 0 ? inside : outside;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return spans;
    const { 0: token, index } = match;
    at = pattern.lastIndex;
    if (token === "{") braces.push(false);
    else if (token === "`" || (token === "}" && braces.pop())) {
      at = literal(TEMPLATE_TEXT, index, at);
      if (text.startsWith("${", at - 2)) braces.push(true);
    } else if (token === "/") {
      if (BEFORE_REGEX.test(text.slice(Math.max(0, index - 40), index)))
        at = literal(REGEX_LITERAL, index, index);
    } else if (token !== "}") spans.push(toSpan(match));
  }
}

function scanMarkup(text: string): Span[] {
  return [...text.matchAll(MARKUP)].flatMap(({ 0: all, 1: tag, 2: name, 3: body = "", index }): Span[] => {
    if (!tag) return [{ kind: "block", start: index, end: index + all.length }];
    const offset = index + tag.length;
    return scan(body, name?.toLowerCase() === "script" ? "js" : "scss").map(({ kind, start, end }) => ({
      kind,
      start: start + offset,
      end: end + offset,
    }));
  });
}

/** The file without its comments, and without the strings that span lines and so could pass for code. */
export function codeOnly(text: string, language: Language): string {
  let code = "";
  let at = 0;
  for (const { kind, start, end } of scan(text, language)) {
    if (kind === "string" && !text.slice(start, end).includes("\n")) continue;
    code += text.slice(at, start) + (kind === "string" ? '""' : "");
    at = end;
  }
  return code + text.slice(at);
}

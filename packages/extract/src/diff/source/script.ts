import type { SourceSpan } from "./syntax.ts";

// Plain code and quoted strings are passed over inside the pattern: in a fresh process, each step of a loop is slow.
const CODE = /(?:[^"'`/]+|"(?:[^"\\\n]+|\\[\s\S])*"?|'(?:[^'\\\n]+|\\[\s\S])*'?)*/y;
const CODE_IN_TEMPLATE = /(?:[^"'`/{}]+|"(?:[^"\\\n]+|\\[\s\S])*"?|'(?:[^'\\\n]+|\\[\s\S])*'?)*/y;
const REGEX_LITERAL = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*\/?/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[\s\S]|\$(?!\{))*(?:`|\$\{)?/y;
const BEFORE_REGEX = /(?:[(,=:[!&|?;{]|=>|return|case|^)$/;

/** The comments and templates of JavaScript, whose templates nest and whose regular expressions may hold quotes. */
export function scanScript(text: string): SourceSpan[] {
  const spans: SourceSpan[] = [];
  /** The braces open within templates: true for `${`. */
  const braces: boolean[] = [];
  const past = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(text) ? pattern.lastIndex : text.length;
  };
  const upTo = (close: string, from: number): number => {
    const found = text.indexOf(close, from);
    return found === -1 ? text.length : found;
  };
  for (let start = past(CODE, 0); start < text.length; ) {
    const token = text[start];
    const next = text[start + 1];
    let end = start + 1;
    if (token === "{") braces.push(false);
    else if (token === "`" || (token === "}" && braces.pop())) {
      end = past(TEMPLATE_TEXT, end);
      spans.push({ kind: "string", start, end });
      if (text.startsWith("${", end - 2)) braces.push(true);
    } else if (token === "/" && next === "*") {
      end = Math.min(upTo("*/", start + 2) + 2, text.length);
      spans.push({ kind: "block", start, end });
    } else if (token === "/" && next === "/") {
      // After a colon it is a URL in JSX text.
      end = text[start - 1] === ":" ? start + 2 : upTo("\n", start);
      if (text[start - 1] !== ":") spans.push({ kind: "line", start, end });
    } else if (token === "/" && BEFORE_REGEX.test(text.slice(Math.max(0, start - 80), start).trimEnd())) {
      end = past(REGEX_LITERAL, start);
    }
    start = past(braces.length > 0 ? CODE_IN_TEMPLATE : CODE, end);
  }
  return spans;
}

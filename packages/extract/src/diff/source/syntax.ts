import type { SourceLanguage } from "./languages.ts";

/** A stretch of a source file that is not code. */
export interface SourceSpan {
  kind: "line" | "block" | "string";
  start: number;
  end: number;
}

/** The languages that `SYNTAXES` covers. JavaScript and markup have scanners of their own. */
export type TableLanguage = Exclude<SourceLanguage, "markup" | "js">;

/**
 * Patterns, as text, so that only the languages of a commit are compiled. Each one consumes what it starts,
 * closed or not, which keeps a scan linear.
 */
export interface Syntax {
  /** What starts a comment that runs to the end of the line. */
  line?: string;
  block?: string;
  strings: string[];
}

const between = (open: string, close: string): string => `${open}[^]*?(?:${close}|$)`;
const oneLine = (quote: string): string =>
  `${quote}[^${quote}\\\\\\n]*(?:\\\\[^][^${quote}\\\\\\n]*)*${quote}?`;
const manyLines = (quote: string): string => `${quote}[^${quote}\\\\]*(?:\\\\[^][^${quote}\\\\]*)*${quote}?`;
const triple = (quote: string): string => `${quote}{3}(?:\\\\[^]|[^])*?(?:${quote}{3}|$)`;

/** Not the slashes of a URL that stands outside a string. */
const SLASHES = "(?<!:)//";
const STARS = "/\\*[^]*?(?:\\*/|$)";
const HASH = "(?<!\\S)#";
const QUOTES = ['"', "'"];
/** One character between apostrophes; a Rust lifetime or a Haskell prime is none. */
const CHARACTER = "'(?:\\\\.[^'\\n]{0,8}|[^'\\\\\\n])'";
const HEREDOC =
  "(?<!<)<<(?:<(?=['\"]?[A-Z]))?[-~]?(?: (?=['\"A-Z]))?['\"\\\\]?(?<tag>[A-Za-z_]\\w*)\\b['\"]?[^]*?(?:\\n[ \\t]*\\k<tag>\\b|$)";

const plain = (): string[] => QUOTES.map(oneLine);

const SYNTAXES: Record<TableLanguage, () => Syntax> = {
  c: () => ({
    line: SLASHES,
    block: STARS,
    strings: [between('R"(?<tag>\\w{0,16})\\(', '\\)\\k<tag>"'), oneLine('"'), CHARACTER],
  }),
  jvm: () => ({
    line: SLASHES,
    block: STARS,
    strings: [between('"""', '"""'), between("'''", "'''"), '@"[^"]*(?:""[^"]*)*"?', ...plain()],
  }),
  go: () => ({ line: "//", block: STARS, strings: ["`[^`]*`?", oneLine('"'), CHARACTER] }),
  rust: () => ({
    line: "//",
    block: STARS,
    strings: [between('\\b[bc]?r(?<tag>#{0,16})"', '"\\k<tag>'), manyLines('"'), CHARACTER],
  }),
  php: () => ({ line: `${SLASHES}|${HASH}(?!\\[)`, block: STARS, strings: [HEREDOC, ...plain()] }),
  css: () => ({ block: STARS, strings: plain() }),
  scss: () => ({ line: "(?<![:(])//", block: STARS, strings: plain() }),
  python: () => ({ line: "#", strings: [...QUOTES.map(triple), ...plain()] }),
  ruby: () => ({ line: `${HASH}(?!\\{)`, strings: [HEREDOC, triple('"'), ...plain()] }),
  shell: () => ({ line: HASH, strings: ["\\\\[^]", HEREDOC, manyLines('"'), "'[^']*'?"] }),
  hash: () => ({ line: HASH, strings: plain() }),
  // A quote opens a string only where a value starts.
  yaml: () => ({ line: HASH, strings: plain().map((string) => `(?<![^\\s[{,])${string}`) }),
  toml: () => ({ line: "#", strings: [triple('"'), between("'''", "'''"), oneLine('"'), "'[^'\\n]*'?"] }),
  hcl: () => ({ line: `#|${SLASHES}`, block: STARS, strings: [HEREDOC, oneLine('"')] }),
  ini: () => ({ line: "(?<![^\\n])[ \\t]*[#;]", strings: [] }),
  sql: () => ({ line: "--", block: STARS, strings: ["'[^']*'?", '"[^"\\n]*"?'] }),
  lua: () => ({
    line: "--",
    block: between("--\\[\\[", "\\]\\]"),
    strings: [between("\\[\\[", "\\]\\]"), ...plain()],
  }),
  haskell: () => ({ line: "(?<!\\S)--", block: between("\\{-", "-\\}"), strings: [oneLine('"'), CHARACTER] }),
  lisp: () => ({ line: ";", strings: ["\\\\[^]", manyLines('"')] }),
  erlang: () => ({ line: "%", strings: ["\\$.", manyLines('"'), oneLine("'")] }),
  ml: () => ({
    line: SLASHES,
    block: between("\\(\\*(?!\\))", "\\*\\)"),
    strings: [manyLines('"'), CHARACTER],
  }),
  powershell: () => ({ line: HASH, block: between("<#", "#>"), strings: ['"[^"]*"?', "'[^']*'?"] }),
};

export function syntaxFor(language: TableLanguage): Syntax {
  return SYNTAXES[language]();
}

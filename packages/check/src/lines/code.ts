import {
  isOneOf,
  isTestData,
  isTestPath,
  mentions,
  scanCommentsAndStrings,
  sourceLanguageFor,
  toAnalysedFile,
} from "@whytrail/extract";
import type { FileChange, Hunk } from "@whytrail/git";
import { atomsOf, type CodeLine } from "./atoms.ts";

// Every commit meets these, and a list costs less than compiling a pattern.
const PROSE_ENDINGS =
  "md|mdx|markdown|rst|adoc|txt|svg|snap|po|pot|csv|tsv|patch|diff|ipynb|log|pyi|0|1|2|3|4|5|6|7|8|9";
const PROSE_NAMES =
  "changelog|changes|history|news|readme|licence|license|authors|contributors|notice|codeowners";
const NOT_THE_PRODUCT =
  "doc|docs|documentation|.changeset|.changes|changelog|changelogs|changelog.d|changelogs.d|newsfragments|" +
  "releasenotes|example|examples|_example|_examples|playground|playgrounds|__mocks__";
const TEXT_THAT_RUNS = /^(?:.*(?:requirements|constraints).*|cmakelists|runtime|robots)\.txt$/i;
const MANIFEST =
  /(?:^|\/)(?:package\.json|composer\.json|pyproject\.toml|Cargo\.toml|go\.mod|Gemfile|Pipfile|setup\.(?:py|cfg)|pnpm-workspace\.yaml|[^/]*(?:requirements|constraints)[^/]*\.(?:txt|in)|requirements\/[^/]+)$/;
const IMPORT =
  /^\s*(?:import\s+(?!["'_])|from\s+\S+\s+import\b|(?:pub )?use\s+[\w:]+(?:::|;)|#include\b|package \w+$|\} from ["']|(?:const|let|var)\s[^=]+=\s*require\([^()]*\)[\w.]*;?\s*$|["']use strict)/;
const GO_IMPORT = /^\s*(?:[a-z]\w* )?"[\w./-]+"\s*$/;
/** A longer line is data or minified code. */
const MAX_LINE_CHARS = 500;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const isManifest = (path: string): boolean =>
  mentions("package|composer|toml|go.mod|file|setup|pnpm|requirements|constraints", path) &&
  MANIFEST.test(path);

/** Whether a file holds settings, in which every word after a key is a value. */
export const isSettings = (path: string): boolean =>
  isManifest(path) ||
  /\.json[c5]?$/.test(path) ||
  ["yaml", "toml", "ini", "hash", undefined].includes(sourceLanguageFor(nameOf(path)));

/** Whether a decision can own lines of this file. A diff for `decidedLines` or `findUndone` may skip any other. */
export function mayHoldDecidedLines(file: FileChange): boolean {
  const { path } = file;
  if (!toAnalysedFile(file) || isTestPath(path) || isTestData(file)) return false;
  const folders = path.toLowerCase().split("/");
  const name = folders.pop() as string;
  if (folders.some((folder) => isOneOf(NOT_THE_PRODUCT, folder))) return false;
  return !isProse(name) || TEXT_THAT_RUNS.test(name) || isManifest(path);
}

/** Declarations of types count as prose: they do nothing at run time. */
function isProse(name: string): boolean {
  const [start, ...endings] = name.split(".");
  if (isOneOf(PROSE_ENDINGS, endings.at(-1))) return true;
  if (endings.at(-2) === "d" && isOneOf("ts|cts|mts", endings.at(-1))) return true;
  return isOneOf(PROSE_NAMES, start) && (name === start || isOneOf("html|old", endings.join(".")));
}

/** An import follows from the code that uses it, and decides nothing. */
export const isImport = (path: string, { code }: CodeLine): boolean =>
  (mentions("import|use|#include|package|from|require", code) && IMPORT.test(code)) ||
  (path.endsWith(".go") && GO_IMPORT.test(code));

/** The name on a manifest's line that also gives a version. */
export const packageOn = ({ code }: CodeLine): string | undefined =>
  /^\s*(?:require\s+|gem\s+)?["']?([\w@][\w@./-]*)(?=[^\w@./-].*\d)/.exec(code)?.[1];

/** The lines of a text that hold code. Comments, docstrings and Rust's inline tests are none. */
export function codeLines(path: string, text: string, firstNumber = 1): CodeLine[] {
  const language = path.endsWith("go.mod") ? "go" : (sourceLanguageFor(nameOf(path)) ?? "hash");
  let code = "";
  let at = 0;
  for (const { kind, start, end } of scanCommentsAndStrings(text, language)) {
    if (kind === "string" && !(language === "python" && isDocstring(text, start))) continue;
    code += text.slice(at, start) + text.slice(start, end).replace(/[^\n]+/g, "");
    at = end;
  }
  code += text.slice(at);
  if (language === "rust") code = code.split(/^#\[cfg\(test\)\]\s*mod \w+ \{/m, 1)[0] as string;
  return code
    .split("\n")
    .map((line, index) => ({
      number: firstNumber + index,
      code: line,
      atoms: line.length > MAX_LINE_CHARS ? [] : atomsOf(line),
    }))
    .filter(({ atoms }) => atoms.length > 0);
}

const isDocstring = (text: string, start: number): boolean =>
  /^(?:"""|''')/.test(text.slice(start, start + 3)) &&
  /(?:^|[^\s(,=]\s*\n)\s*r?$/.test(text.slice(Math.max(start - 80, 0), start));

/** Lines that were taken out, and those that were put in their place. */
export interface Region {
  /** Where it lies in the new file. */
  at: number;
  removed: CodeLine[];
  added: CodeLine[];
}

export const textsOf = ({ lines }: Hunk, kind: "added" | "removed"): string[] =>
  lines.filter((line) => line.kind === kind).map(({ text }) => text);

const isInsideComment = (code: string): boolean => code.includes("*") && /^\s+\*(?:\s|\/|$)/.test(code);

/** A file's regions from its hunks alone, where the inside of a long comment can only be guessed. */
export function regionsOf({ path, hunks }: FileChange): Region[] {
  const read = (hunk: Hunk, kind: "added" | "removed", start: number): CodeLine[] => {
    const texts = textsOf(hunk, kind);
    if (texts.length === 0) return [];
    return codeLines(path, texts.join("\n"), start).filter(({ code }) => !isInsideComment(code));
  };
  return hunks.map((hunk) => ({
    at: Math.max(hunk.newStart, 1),
    removed: read(hunk, "removed", hunk.oldStart),
    added: read(hunk, "added", hunk.newStart),
  }));
}

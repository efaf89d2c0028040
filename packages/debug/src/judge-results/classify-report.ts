import { readFrames } from "@whytrail/search/answer";
import { isTestFile, parseIssueRef, withoutPasses } from "@whytrail/workspace";
import { pathInTree } from "./evidence.ts";

export type ReportKind =
  | { kind: "issue"; issue: NonNullable<ReturnType<typeof parseIssueRef>> }
  | { kind: "test"; path: string; name?: string }
  | { kind: "trace"; frames: { path: string; line: number }[] }
  | { kind: "description" };

type Exists = (path: string) => boolean;

const MAX_FRAMES = 50;
const MAX_DEPTH = 30;
const TRACE =
  /^Traceback \(most recent|^goroutine \d+ \[|\bpanicked at |^[ \t]*at \S.{0,500}:\d+(?::\d+)?\)?\r?$|^[ \t]*File ".{1,500}", line \d/m;

/** A trace may come from another machine, so the longest ending of its path that exists here is meant. */
function locate(segments: string[], exists: Exists): string | undefined {
  const endings = segments.slice(-MAX_DEPTH).map((_, at, last) => pathInTree(last.slice(at).join("/")));
  return endings.find((path) => path !== undefined && exists(path));
}

/** `tests/a.py`, `tests/a.py::test_b`, `a.test.js:12` or `a.test.js > adds`. */
function parseTestReference(text: string, exists: Exists): ReportKind | undefined {
  if (text.includes("\n") || text.length > 1000) return undefined;
  const [place = "", ...names] = text.replace(/^(["'`])(.*)\1$/, "$2").split(/::| > /);
  const file = place.replace(/(?::\d+){1,2}$/, "");
  const path = /^(?:[/\\]|[A-Za-z]:)/.test(file) ? locate(file.split(/[/\\]/), exists) : pathInTree(file);
  if (!path || !isTestFile(path) || !exists(path)) return undefined;
  return {
    kind: "test",
    path,
    ...(names.length > 0 && { name: names.join(text.includes("::") ? "::" : " > ") }),
  };
}

/** A test file that a report says has failed, and those of its tests that are named on the same lines. */
export interface FailingFile {
  path: string;
  names: string[];
}

const FILE = String.raw`['"\x60]?([^\s'"\x60]+?\.(?:[cm]?[jt]sx?|py|go|rs|rb|php|exs|sh))(?::\d+){0,2}['"\x60]?`;
const NAME = "(?: [>›] |::)(.+)";
const AFTER_A_MARK = new RegExp(
  String.raw`(?:\bFAIL(?:ED)?:?|^ERROR|\bnot ok \d+ -|[✖✕×✘]|^test at|^ *location:|\d\) \[[\w -]+\] ›) +(?:\|\S+\| )?${FILE}(?:${NAME}|(?!\S))`,
);
const IN_A_SENTENCE = new RegExp(`${FILE}(?:${NAME}| (?:still |is )?fail)`);
/** What follows a name: a duration, a rule, pytest's message, or the word that it failed. */
const AFTER_A_NAME = /(?: \(?[\d.]+m?s\)?| ─+| FAILED\b.*| (?:still |is )?fail(?:s|ed|ing)\.?)?\s*$/;

export function failingFiles(report: string, exists: Exists): FailingFile[] {
  const found = new Map<string, Set<string>>();
  for (const line of withoutPasses(report).split(/\r?\n/)) {
    if (line.length > 600) continue;
    const isSaid = /\bfail/i.test(line) && !/^std(?:out|err) \|/.test(line);
    const [, file = "", rest] = AFTER_A_MARK.exec(line) ?? ((isSaid && IN_A_SENTENCE.exec(line)) || []);
    const path = file && !file.includes("node_modules") && locate(file.split(/[/\\]/), exists);
    if (!path || !isTestFile(path)) continue;
    const names = found.get(path) ?? new Set();
    if (rest) names.add((path.endsWith(".py") ? rest.replace(/ - .*/, "") : rest).replace(AFTER_A_NAME, ""));
    found.set(path, names);
  }
  return [...found].map(([path, names]) => ({ path, names: [...names] }));
}

/** What kind of report a debug run was given. `exists` is asked only about paths inside the project. */
export function classifyReport(input: string, exists: Exists): ReportKind {
  const text = input.trim();
  const test = parseTestReference(text, exists);
  if (test) return test;
  const issue = parseIssueRef(text);
  if (issue) return { kind: "issue", issue };
  const named = readFrames(text).slice(0, MAX_FRAMES);
  // A sentence that mentions one place is still a description.
  if (!TRACE.test(text) && !(named.length > 0 && text.includes("\n"))) return { kind: "description" };
  const places = named.flatMap(({ segments, line }) => {
    const path = locate(segments, exists);
    return path ? { path, line } : [];
  });
  if (places.length === 0 && !TRACE.test(text)) return { kind: "description" };
  return {
    kind: "trace",
    frames: [...new Map(places.map((place) => [`${place.line} ${place.path}`, place])).values()],
  };
}

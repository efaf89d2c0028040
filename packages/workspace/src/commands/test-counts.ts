import { RUNNERS, type Runner } from "./runners.ts";
import type { TestCounts } from "./schema.ts";

const MAX_NAMES = 200;
/** No summary is longer, and this keeps the patterns' time linear in the output. */
const LONGEST_LINE = 600;
const LOOK_BACK = 7;
const WORDS = {
  passed: /(\d+) pass(?:ed|ing)?\b/g,
  failed: /(\d+) (?:fail(?:ed|ing)?|errors?|cancelled)\b/g,
  skipped: /(\d+) (?:skip(?:ped)?|pending|ignored|todo|xfailed|expected fail)\b/g,
};

/** What the runners in an output reported, added up. Undefined when none is known. */
export function readTestCounts(output: string): TestCounts | undefined {
  const lines = output.split(/\r?\n/).filter((line) => line.length > 1 && line.length <= LONGEST_LINE);
  const reports = Object.values(RUNNERS).flatMap((runner) => readRunnerReport(runner, lines) ?? []);
  if (reports.length === 0) return undefined;
  const words = reports.flatMap(({ counts }) => counts).join(", ");
  const sum = (pattern: RegExp): number =>
    [...words.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);
  const [passed, failed, skipped] = [sum(WORDS.passed), sum(WORDS.failed), sum(WORDS.skipped)];
  // Without -v, go says that a package passed, but not how many tests did.
  if (passed + failed + skipped === 0 && lines.some((line) => /^ok +\t[^[]*$/.test(line))) return undefined;
  const failing = [...new Set(reports.flatMap(({ names }) => names))].slice(0, MAX_NAMES);
  const isSpread = reports.reduce((total, { failedRuns }) => total + failedRuns, 0) > 1;
  return { passed, failed, skipped, failing, ...(isSpread && { is_spread: true }) };
}

function readRunnerReport(
  runner: Runner,
  lines: string[],
): { counts: string[]; names: string[]; failedRuns: number } | undefined {
  const counts: string[] = [];
  const before: string[] = [];
  for (const line of lines) {
    const found = runner.counts(line, before);
    if (found) counts.push(found);
    if (before.push(line) > LOOK_BACK) before.shift();
  }
  if (counts.length === 0) return undefined;
  const names = namingLines(runner, lines).flatMap((line) =>
    runner.failing.flatMap((pattern) => pattern.exec(line)?.[1] ?? []),
  );
  // Go has no summary. It gives a line for each test, and one for each package.
  const failedRuns =
    runner === RUNNERS.go
      ? lines.filter((line) => line.startsWith("FAIL\t"))
      : counts.filter((words) => [...words.matchAll(WORDS.failed)].some(([, count]) => count !== "0"));
  return { counts, names, failedRuns: failedRuns.length };
}

/** The lines that may name a failed test, without those that name a suite in the same form. */
function namingLines(runner: Runner, lines: string[]): string[] {
  if (runner === RUNNERS.mocha) return mochaTitles(lines);
  if (runner === RUNNERS.jest) return withJestFiles(lines);
  if (runner !== RUNNERS.nodeTest) return lines;
  const recap = lines.indexOf("✖ failing tests:");
  if (recap >= 0) return lines.slice(recap);
  const isParent = (at: number): boolean =>
    lines.slice(at + 1, at + 6).some((line) => line.endsWith("failureType: 'subtestsFailed'"));
  return lines.filter((line, at) => line.includes("not ok") && !isParent(at));
}

/** Jest gives every file that does not load the same title, so a new one would pass for an old one. */
function withJestFiles(lines: string[]): string[] {
  let file: string | undefined;
  return lines.map((line) => {
    file = /^ ?FAIL +(?:\.\/)?(.+?)(?: \([\d.]+ m?s.*\))?$/.exec(line)?.[1] ?? file;
    return file && line === "  ● Test suite failed to run" ? `  ● ${file}` : line;
  });
}

/** Mocha's recap gives a test's suites a line each. Without them, tests of one name could not be told apart. */
function mochaTitles(lines: string[]): string[] {
  const titles: string[] = [];
  let next = 0;
  for (const [at, line] of lines.entries()) {
    if (/^ {2}\d+ failing$/.test(line)) next = 1;
    if (next === 0 || !line.startsWith(`  ${next}) `)) continue;
    const parts = [line];
    // Each is two columns deeper than the last, and the error's message is less deep.
    const isDeeper = (): boolean => lines[at + parts.length]?.search(/\S/) === 5 + 2 * parts.length;
    while (isDeeper()) parts.push(lines[at + parts.length]?.trim() ?? "");
    titles.push(parts.join(" > ").replace(/:$/, ""));
    next++;
  }
  return titles;
}

/** How a test runner reports. Each pattern is tried on one line at a time. */
export interface Runner {
  /** The counts that a line adds, as words such as "1 failed, 2 passed". */
  counts(line: string, before: readonly string[]): string | undefined;
  /** Its first group is the name of a test that failed. */
  failing: RegExp[];
}

const group = (pattern: RegExp, line: string): string | undefined => pattern.exec(line)?.[1];
const NONE = "0 passed";

const nodeTest: Runner = {
  counts(line, before) {
    const [, word, count] = /^[#ℹ] (pass|fail|cancelled|skipped|todo) (\d+)$/.exec(line) ?? [];
    return word && before.some((one) => /^[#ℹ] tests \d+$/.test(one)) ? `${count} ${word}` : undefined;
  },
  failing: [/^ *not ok \d+ - (?!.* # (?:TODO|SKIP))(.+)$/, /^✖ (.+) \([\d.]+ms\)$/],
};

const vitest: Runner = {
  counts: (line) =>
    /^No test files found|^ +Tests {2}no tests$/.test(line)
      ? NONE
      : group(/^ +Tests {2}(\d.*) \(\d+\)$/, line),
  failing: [/^ FAIL {2}(.+?)(?: \[ .+ \])?$/],
};

const jest: Runner = {
  counts: (line) => (line.startsWith("No tests found") ? NONE : group(/^Tests: +(\d.*total)$/, line)),
  failing: [/^ {2}● (?!Console$)(.+)$/],
};

const mocha: Runner = {
  counts(line, before) {
    if (line.startsWith("Error: No test files found")) return NONE;
    const follows = before.some((one) => /^ {2}\d+ passing \(/.test(one));
    return group(follows ? /^ {2}(\d+ (?:pending|failing))$/ : /^ {2}(\d+ passing) \(\w+\)$/, line);
  },
  failing: [/^ {2,40}\d+\) (.+)$/],
};

const pytest: Runner = {
  counts: (line) =>
    group(
      /^(?:=+ )?(no tests ran|\d+ (?:x?passed|x?failed|skipped|deselected|warnings?|errors?)(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/,
      line,
    ),
  failing: [/^(?:FAILED|ERROR) (\S+\.py(?:::.+?)?)(?: - .*)?$/],
};

const unittest: Runner = {
  counts(line, before) {
    const ran = group(/^Ran (\d+) tests? in /, before.at(-1) ?? "");
    if (!ran || !/^(?:OK|FAILED|NO TESTS RAN)\b/.test(line)) return undefined;
    const sum = (pattern: RegExp): number =>
      [...line.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);
    const failed = sum(/(?:\(|, )(?:failures|errors|unexpected successes)=(\d+)/g);
    const skipped = sum(/(?:skipped|expected failures)=(\d+)/g);
    // Each subtest that fails counts, so there may be more failures than tests.
    return `${Math.max(0, Number(ran) - failed - skipped)} passed, ${failed} failed, ${skipped} skipped`;
  },
  failing: [/^(?:FAIL|ERROR): (\S+ \([\w.]+\))/],
};

const cargo: Runner = {
  counts: (line) => group(/^test result: \w+\. (.+)$/, line),
  failing: [/^test (.+) \.\.\. FAILED$/],
};

const go: Runner = {
  counts(line) {
    const word = group(/^ *--- (PASS|FAIL|SKIP): \S+ \([\d.]+s\)$/, line);
    if (word) return `1 ${word.toLowerCase()}`;
    if (/^FAIL\t\S+ \[(?:build|setup) failed\]$/.test(line)) return "1 fail";
    return /^(?:ok|\?) +\t.*\[no test(?: files|s to run)\]$/.test(line) ? NONE : undefined;
  },
  failing: [/^ *--- FAIL: (\S+)/],
};

export const RUNNERS = { nodeTest, vitest, jest, mocha, pytest, unittest, cargo, go };

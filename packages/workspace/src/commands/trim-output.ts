/** How runners list a test that passed or was skipped. */
const PASSED =
  /^\s*(?:[✔✓√﹣↓○] |ok \d+\b|# Subtest: |PASS\b|--- (?:PASS|SKIP): |=== (?:RUN|PAUSE|CONT|NAME) |ok +\t|\S+\.py [.sx]+ +\[ *\d+%\]$|[.sx]{20,}(?: +\[ *\d+%\])?$)|(?: \.\.\. (?:ok|ignored)|::\S.* PASSED(?: +\[ *\d+%\])?)$/;
/** What GitHub Actions puts before each line of a log. */
const LOG_PREFIX = /^(?:[^\t]*\t[^\t]*\t)?\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;
const LONGEST_LINE = 600;

const indentWidth = (line: string): number => line.search(/\S/);

/** A runner's output without the tests that passed, and the headings that only those were under. */
export function withoutPasses(output: string): string {
  const lines = output.split(/\r?\n/).map((line) => line.replace(LOG_PREFIX, ""));
  const kept: (string | undefined)[] = [];
  let isInReport = false;
  for (const [at, line] of lines.entries()) {
    // TAP follows each test with a block of YAML.
    isInReport ||= line.trim() === "---" && /^\s*ok \d/.test(lines[at - 1] ?? "");
    kept.push(isInReport || (line.length <= LONGEST_LINE && PASSED.test(line)) ? undefined : line);
    isInReport &&= line.trim() !== "...";
  }
  if (!kept.includes(undefined)) return output;
  // Read upwards. `held` is the depth of the nearest line below that stays.
  let [held, dropped] = [-1, -1];
  for (let at = lines.length - 1; at >= 0; at--) {
    const depth = indentWidth(lines[at] ?? "");
    if (depth < 0) continue;
    const isHeading =
      depth > 0 && dropped > depth && held <= depth && !/^\s*(?:\d+\)|[✖✕×]|not ok) /.test(lines[at] ?? "");
    if (isHeading) kept[at] = undefined;
    if (kept[at] === undefined) dropped = depth;
    else [held, dropped] = [depth, -1];
  }
  return kept
    .filter((line) => line !== undefined)
    .join("\n")
    .replace(/\n(?:[ \t]*\n){2,}/g, "\n\n");
}

/** What a model or a reader needs of an output, in at most about `length` characters. Runners explain at the end. */
export function trimOutput(output: string, length: number): string {
  const text = withoutPasses(output).trim();
  if (text.length <= length) return text;
  const head = text.slice(0, length / 4).replace(/\n[^\n]*$/, "");
  const tail = text.slice((-length * 3) / 4).replace(/^[^\n]*\n/, "");
  return `${head}\n[… output left out …]\n${tail}`;
}

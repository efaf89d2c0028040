import { parseJsonc, type Result } from "@whytrail/system";
import { oneLine } from "@whytrail/system/wording";
import { type TestCase, testCaseSchema } from "./schema.ts";
import { findCycle } from "./waves.ts";

export const MAX_CASES = 1000;
const MAX_CHARACTERS = 1024 * 1024;
const MAX_PROBLEMS = 20;
const FORM = '{"id", "title", "command", "scope": "core" or "noncore", "depends_on": [ids]}';
const NEEDS: Record<string, string> = {
  id: "a name of at most 100 characters",
  title: "a few words on what it checks",
  command: "the shell line that runs it",
  scope: '"core" or "noncore"',
  depends_on: "a list of other cases' ids",
};

export interface CaseProblem {
  /** A sentence that says what to do. */
  text: string;
  line?: number | undefined;
  /** The first case that it is about. */
  id?: string | undefined;
}

/** With any problem there are no cases. */
export interface CaseList {
  cases: TestCase[];
  problems: CaseProblem[];
}

const refused = (...problems: CaseProblem[]): CaseList => ({
  cases: [],
  problems: problems.slice(0, MAX_PROBLEMS),
});
const named = (id: string): string => `"${oneLine(id, 100)}"`;

/** Reads `test-cases.json`: a list, bare or under `cases`. Comments and trailing commas are fine. */
export function readCases(text: string): CaseList {
  if (text.length > MAX_CHARACTERS)
    return refused({ text: "The file is over 1 MB. Move long commands into scripts." });
  const result = parsed(text);
  if (!result.ok) return refused({ text: result.reason, line: result.line });
  const json = result.value;
  const fields = fieldsOf(json);
  const list =
    json === undefined ? [] : Array.isArray(json) ? json : (fields.get("cases") ?? fields.get("testcases"));
  if (!Array.isArray(list))
    return refused({ text: `It must hold {"cases": [...]}, where each case is ${FORM}.` });
  if (Number(fields.get("version") ?? 1) !== 1)
    return refused({ text: "Its version is not 1. Update whytrail to read it." });
  if (list.length === 0) return refused({ text: `There are no test cases. Add at least one, as ${FORM}.` });
  if (list.length > MAX_CASES)
    return refused({
      text: `There are ${list.length} cases, and the limit is ${MAX_CASES}. Let one command run several tests.`,
    });
  const read = list.map(readCase);
  const cases = read.flatMap((one) => one.cases);
  const problems = cases.length < list.length ? read.flatMap((one) => one.problems) : linkProblems(cases);
  return problems.length > 0 ? refused(...problems) : { cases, problems };
}

function parsed(text: string): Result<unknown, { line?: number }> {
  const read = parseJsonc(text);
  if (read.ok) return read;
  const reason = read.line
    ? `It is not valid JSON at line ${read.line}. Check the quotes, commas and brackets there.`
    : `It is nested too deeply. It must be a list of ${FORM}.`;
  return { ...read, reason };
}

const folded = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, "");
const asId = (value: unknown): unknown => (typeof value === "number" ? String(value) : value);

/** People write `dependsOn`, `Depends-On` and `depends_on`. */
function fieldsOf(value: unknown): Map<string, unknown> {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return new Map(entries.map(([key, one]) => [folded(key), one]));
}

function readCase(given: unknown, at: number): CaseList {
  const fields = fieldsOf(given);
  const [id, scope] = [asId(fields.get("id")), fields.get("scope")];
  // Passing over a misspelt key would run a case before what it needs.
  const links = [...fields].filter(([key]) => /^(?:dep(?:s$|[ae]nd)|needs$|requires$)/.test(key));
  const { data, error } = testCaseSchema.safeParse({
    id,
    title: fields.get("title"),
    command: fields.get("command"),
    scope: typeof scope === "string" ? folded(scope) : scope,
    depends_on: [...new Set(links.flatMap(([, ids]) => (ids === "" ? [] : (ids ?? []))).map(asId))],
  });
  if (data) return { cases: [data], problems: [] };
  const name = typeof id === "string" && id ? id : undefined;
  const which = `Case ${at + 1}${name ? ` (${named(name)})` : ""}`;
  const wrong = new Set(error.issues.map(({ path }) => String(path[0])));
  return refused(...[...wrong].map((key) => ({ text: `${which} needs "${key}": ${NEEDS[key]}.`, id: name })));
}

function linkProblems(cases: readonly TestCase[]): CaseProblem[] {
  const byId = new Map(cases.map((one) => [one.id, one]));
  const twice = new Set(cases.filter((one) => byId.get(one.id) !== one).map(({ id }) => id));
  if (twice.size > 0)
    return [...twice].map((id) => ({
      text: `More than one case has the id ${named(id)}. Give each its own.`,
      id,
    }));
  const problems = cases.flatMap(({ id, scope, depends_on }) =>
    depends_on.flatMap((other) => {
      const target = byId.get(other);
      if (!target)
        return {
          text: `Case ${named(id)} depends on ${named(other)}, which is no case's id. Correct or remove it.`,
          id,
        };
      if (scope === "noncore" || target.scope === "core") return [];
      return {
        text: `Core case ${named(id)} depends on noncore case ${named(other)}, but core cases run first. Give both the same scope.`,
        id,
      };
    }),
  );
  const cycle = findCycle(cases);
  if (!cycle) return problems;
  const text = `The dependencies form a cycle: ${cycle.map(named).join(" → ")}. Remove one of these links.`;
  return [{ text, id: cycle[0] }, ...problems];
}

import { type CaseProblem, readCases } from "../gates/tests/cases.ts";
import { CASES_FILE } from "../gates/tests/schema.ts";
import type { GateFinding, WorkflowPhase } from "../schema.ts";
import { type Deliverable, type DeliverableProblem, deliverablesOf, type ReadFile } from "./catalog.ts";
import { documentProblems, placeholderLeft, stillTemplate } from "./documents.ts";
import { PLACEHOLDER } from "./own-words.ts";

const MAX_CHARACTERS = 1024 * 1024;
const MAX_PER_FILE = 20;

/** What keeps a phase's deliverables from being reviewed. Each `file` is a name in the workflow's folder. */
export function checkDeliverables(phase: WorkflowPhase, read: ReadFile): GateFinding[] {
  return deliverablesOf(phase).flatMap((deliverable) =>
    problemsOf(deliverable, read(deliverable.file))
      .slice(0, MAX_PER_FILE)
      .map((problem) => ({ severity: "must-fix", ...problem, file: deliverable.file, by: ["deliverables"] })),
  );
}

function problemsOf(deliverable: Deliverable, text: string | undefined): DeliverableProblem[] {
  const { file, purpose } = deliverable;
  if (text === undefined) return [{ text: `The file is missing. Write it, with ${purpose}.` }];
  if (text.trim() === "") return [{ text: `The file is empty. Fill in ${purpose}.` }];
  if (text.length > MAX_CHARACTERS) return [{ text: "The file is over 1 MB. Shorten it." }];
  if (text.includes("\0")) return [{ text: "The file is not text. Save it as UTF-8." }];
  return file === CASES_FILE ? caseProblems(deliverable, text) : documentProblems(deliverable, text);
}

/** Only the template's own placeholders count, since a command may hold braces, as in `--format {{.Id}}`. */
function caseProblems(deliverable: Deliverable, text: string): DeliverableProblem[] {
  const given = deliverable.template.match(PLACEHOLDER) ?? [];
  const rows = text.split(/\r\n?|\n/);
  const left = given.flatMap((placeholder) =>
    rows.flatMap((row, at) =>
      row.includes(placeholder.slice(2, -2)) ? [placeholderLeft(placeholder, at + 1)] : [],
    ),
  );
  const { cases, problems } = readCases(text);
  if (cases.length === 1 && left.length === given.length) return [stillTemplate(deliverable)];
  return [...left, ...problems.map((problem) => ({ text: problem.text, line: lineOf(problem, rows) }))];
}

/** The line that a problem names, or that of the first case that it names. */
function lineOf({ line, id }: CaseProblem, rows: string[]): number | undefined {
  if (line || !id) return line;
  return rows.findIndex((row) => row.replace(/"id"\s*:\s*/, "\0").includes(`\0"${id}"`)) + 1 || undefined;
}

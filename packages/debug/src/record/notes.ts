import type { NoteInput } from "@whytrail/capture";
import { decisionNote } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import { type CommandResult, trimOutput } from "@whytrail/workspace";
import { condenseReport, reportHeadline } from "../report/symptom.ts";
import { exitText, hypothesisLine, withoutFolders } from "../text/sentences.ts";
import { verifiedAttempt } from "./lifecycle.ts";
import type { Attempt, DebugRecord } from "./schema.ts";

const TITLE_LENGTH = 200;
const TEXT_LENGTH = 2000;
const SYMPTOM_LENGTH = 4000;
const SEEN_LENGTH = 1000;

export function shortSymptom({ issue, problem }: DebugRecord): string {
  return oneLine(
    issue ? `${issue.title} (${issue.url})` : reportHeadline(problem),
    TITLE_LENGTH + (issue?.url.length ?? 0),
  );
}

/** A report that only names a test says nothing without how that test failed. */
function wholeSymptom(record: DebugRecord): string {
  const { issue, problem, input_kind, reproduction } = record;
  const failure = input_kind === "test" ? reproduction?.runs.find(({ passed }) => !passed) : undefined;
  if (issue) return oneLine(`${issue.title} (${issue.url})`, SYMPTOM_LENGTH);
  const report = failure
    ? `${problem} fails:\n${withoutFolders(trimOutput(failure.output, SEEN_LENGTH))}`
    : trimOutput(problem, SYMPTOM_LENGTH);
  return condenseReport(report);
}

/** What whytrail itself saw the commands do. */
function testResults({ red, green, repro, suite }: Attempt): NoteInput["tests"] {
  const outcome = (result: CommandResult): string => {
    const { passed, tests } = result;
    const counts = tests && `${tests.passed} passed, ${tests.failed} failed`;
    return `${passed ? "passed" : "failed"} (${counts ?? exitText(result)})`;
  };
  const results = new Map(
    [suite, repro, green].flatMap((run) => (run ? [[run.command, outcome(run)] as const] : [])),
  );
  return [...results].reverse().map(([command, result]) => ({
    command,
    result: command === red?.command ? `${result}; before the fix it ${outcome(red)}` : result,
  }));
}

/** The bug as the history keeps it. A cause is given only if its chain held, and a fix only if it was applied. */
function bugNote(record: DebugRecord, isApplied: boolean): NoteInput {
  const { diagnosis, handoff, hypotheses } = record;
  const stands = hypotheses.some(({ id, state }) => id === diagnosis?.hypothesis && state === "confirmed");
  const ruledOut = hypotheses.filter(({ state }) => state === "refuted" || state === "fix-failed");
  const lesson = [handoff?.prevention, ...ruledOut.map(hypothesisLine)].filter(Boolean).join(" ");
  const fixed = isApplied ? handoff : undefined;
  const attempt = fixed && verifiedAttempt(record);
  return {
    bug: `${fixed ? "" : "Not fixed: "}${wholeSymptom(record)}`,
    cause: stands && diagnosis ? oneLine(diagnosis.root_cause, TEXT_LENGTH) : undefined,
    fix: fixed && oneLine(fixed.fix, TEXT_LENGTH),
    lesson: oneLine(lesson, TEXT_LENGTH) || undefined,
    files: fixed && record.delivery.files,
    tests: attempt && testResults(attempt),
  };
}

/** The bug, and the diagnosis's decision once the fix has carried it out. */
export function bugAndDecisionNotes(record: DebugRecord, isApplied: boolean): NoteInput[] {
  const note = bugNote(record, isApplied);
  if (!note.cause && !note.lesson) return [];
  const decision = isApplied && record.diagnosis?.decision;
  return decision ? [note, decisionNote(decision, note.files)] : [note];
}

/** Nothing for a fix that the engine committed, since that commit's entry has the bug. */
export const debugNotes = (record: DebugRecord): NoteInput[] =>
  record.delivery.commit ? [] : bugAndDecisionNotes(record, record.delivery.applied);

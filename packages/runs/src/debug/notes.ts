import type { NoteInput } from "@whytrail/history/notes";
import { oneLine } from "@whytrail/history/wording";
import type { DebugRecord } from "./schema.ts";
import { hypothesisLine } from "./wording.ts";

const TITLE_LENGTH = 200;
const TEXT_LENGTH = 2000;

export function symptomOf({ issue, problem }: DebugRecord): string {
  return oneLine(issue ? `${issue.title} (${issue.url})` : problem, TITLE_LENGTH + (issue?.url.length ?? 0));
}

/** The bug as the history keeps it. A cause is given only if its chain held, and a fix only if it was applied. */
export function bugNote(record: DebugRecord, isApplied: boolean): NoteInput {
  const { diagnosis, handoff, hypotheses } = record;
  const stands = hypotheses.some(({ id, state }) => id === diagnosis?.hypothesis && state === "confirmed");
  const ruledOut = hypotheses.filter(({ state }) => state === "refuted" || state === "fix-failed");
  const lesson = [handoff?.prevention, ...ruledOut.map(hypothesisLine)].filter(Boolean).join(" ");
  const fixed = isApplied ? handoff : undefined;
  return {
    bug: `${fixed ? "" : "Not fixed: "}${symptomOf(record)}`,
    cause: stands && diagnosis ? oneLine(diagnosis.root_cause, TEXT_LENGTH) : undefined,
    fix: fixed && oneLine(fixed.fix, TEXT_LENGTH),
    lesson: oneLine(lesson, TEXT_LENGTH) || undefined,
    files: fixed && record.delivery.files,
  };
}

/** Nothing for a fix that the engine committed, since that commit's entry has the bug. */
export function debugNotes(record: DebugRecord): NoteInput[] {
  const note = bugNote(record, record.delivery.applied);
  return !record.delivery.commit && (note.cause || note.lesson) ? [note] : [];
}

import { bullets, fenced, markdownLine, page, type Question, section } from "@whytrail/engine";
import type { Attempt, DebugRecord, Diagnosis, Handoff } from "../record/schema.ts";
import { diagnosisSummary, diffBlock, handoffText, reviewText } from "./sections.ts";

export const nextQuestion = (record: DebugRecord, diagnosis: Diagnosis): Question => ({
  id: `next-${diagnosis.hypothesis}`,
  text: "The root cause is found. What next?",
  detail: diagnosisSummary(record, diagnosis),
  choices: [
    { value: "fix", label: "Fix it now" },
    { value: "diagnosis", label: "Diagnosis only" },
    ...(diagnosis.design_fault ? [{ value: "rethink", label: "Rethink the design in a debate" }] : []),
  ],
});

export const divergentQuestion = (id: string, reasons: readonly string[], diff: string): Question => ({
  id,
  text: "This change does more than restore what was intended. Do you agree to it?",
  detail: page(bullets(reasons), diffBlock(diff)),
  choices: [
    { value: "reject", label: "No, undo this attempt" },
    { value: "accept", label: "Yes, go on with it" },
  ],
});

export const polishQuestion = (handoff: Handoff, { diff }: Attempt): Question => ({
  id: "polish",
  text: "The fix is verified. Simplify or review it first?",
  detail: page(handoffText(handoff), diffBlock(diff)),
  choices: [
    { value: "skip", label: "Neither, hand it off" },
    { value: "simplify", label: "Simplify it" },
    { value: "review", label: "Review it" },
    { value: "both", label: "Simplify it, then review it" },
  ],
});

export const mustFixQuestion = (
  record: DebugRecord,
  round: number,
  failure: string | undefined,
): Question => ({
  id: round === 1 ? "must-fix" : `must-fix-${round}`,
  text: "The review found something that must be fixed. What should be done?",
  detail: page(
    failure ? markdownLine(`The try at addressing it was dropped. ${failure}`) : "",
    reviewText(record),
  ),
  choices: [
    { value: "stop", label: "Stop, and apply nothing" },
    { value: "continue", label: "Hand it off as it is" },
    { value: "address", label: "Address it, then verify and review again" },
  ],
});

export const uncomparedQuestion = (id: string, before: string, after: string): Question => ({
  id,
  text: "The suite fails with and without the fix, and may stop early or does not say in which tests. Take the fix all the same?",
  detail: page(section("Without the fix", fenced(before)), section("With it", fenced(after))),
  choices: [
    { value: "reject", label: "No, undo this attempt" },
    { value: "accept", label: "Yes, it breaks nothing new" },
  ],
});

export const editsQuestion = (files: readonly string[]): Question => ({
  id: "your-edits",
  text: "The fix or its regression test is in files that hold uncommitted edits of yours. What should be done?",
  detail: bullets(files),
  choices: [
    { value: "both", label: "Commit the fix and my edits in these files" },
    { value: "leave", label: "Apply the fix, and leave it uncommitted" },
    { value: "stop", label: "Stop, and apply nothing" },
  ],
});

export const pullRequestQuestion = (draft: {
  head: string;
  base: string;
  title: string;
  body: string;
}): Question => ({
  id: "pull-request",
  text: `Push ${draft.head} and open this pull request against ${draft.base}?`,
  detail: section(markdownLine(draft.title), draft.body),
  choices: [
    { value: "no", label: "No" },
    { value: "open", label: "Push and open it" },
  ],
});

import type { Conflict } from "@whytrail/check";
import { shortRef } from "@whytrail/history";
import { counted } from "@whytrail/system/wording";
import type { CheckResult } from "../check/types.ts";
import { clipToTokens } from "./entry.ts";
import { type AnswerFrame, itemsThatFit, renderAnswer } from "./frame.ts";

/** What a change does to a decision, as the start of a sentence. */
export function conflictAction({ kind, option }: Conflict): string {
  if (kind === "rejected") return `Brings in ${option ?? "an option"}, which was rejected`;
  return kind === "undone" ? "Undoes a decision" : "Brings back a change that was reverted";
}

/** The decision's id, fit for a command. An imported entry's may hold anything. */
export const conflictRef = (conflict: Conflict): string =>
  shortRef(conflict.decision_id).replace(/[^\w.:-]/g, "");

/** The same for all the lines of a file that go against a decision in one way. */
export const conflictKey = ({ decision_id, kind, option, path }: Conflict): string =>
  JSON.stringify([decision_id, kind, option, path]);

/** The first line of each `conflictKey`. */
export function distinctConflicts(conflicts: readonly Conflict[]): Conflict[] {
  const seen = new Set<string>();
  return conflicts.filter((conflict) => !seen.has(conflictKey(conflict)) && seen.add(conflictKey(conflict)));
}

/** A conflict for a model, in at most about 350 tokens. */
export function conflictBlock(conflict: Conflict): string {
  const { path, line, text, decision, reason } = conflict;
  return [
    `Conflict at ${clipToTokens(path, 50)}:${line}: ${clipToTokens(conflictAction(conflict), 50)}`,
    `  Line: ${clipToTokens(text, 40)}`,
    `  Decision ${conflictRef(conflict)}: ${clipToTokens(decision, 60)}`,
    ...(reason ? [`  Why: ${clipToTokens(reason, 90)}`] : []),
  ].join("\n");
}

/** What an agent that makes the change should do about a conflict. */
export const CONFLICT_ADVICE =
  "Keep to the decision, or tell the user. If the user wants it replaced, run " +
  '`whytrail supersede <the decision\'s id> "<new decision, because …>"`.';

/** What a check could not read, and so may have missed. */
export function checkWarnings({ unreadFiles, unreadCommits, unreadable }: CheckResult): string[] {
  return [
    unreadFiles.length > 0 &&
      `Not checked for conflicts: ${counted(unreadFiles.length, "file")}, too large or not readable.`,
    unreadCommits > 0 &&
      `Older commits have not been read yet (${unreadCommits} left), so conflicts may be missing.`,
    unreadable.length > 0 && "Some lines of the history cannot be read; `whytrail doctor` names them.",
  ].filter((warning) => warning !== false);
}

/** As many of the conflicts as fit, marked as data. Empty when there are none. */
export function conflictsAnswer(lead: string, all: readonly Conflict[], budget: number): string {
  const conflicts = distinctConflicts(all);
  if (conflicts.length === 0) return "";
  const frame: AnswerFrame = {
    lead,
    rest: (shown) => (shown < conflicts.length ? `Left out: ${conflicts.length - shown} more.` : ""),
  };
  return renderAnswer(frame, itemsThatFit(frame, conflicts, budget, conflictBlock).map(conflictBlock));
}

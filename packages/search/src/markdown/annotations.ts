import type { Conflict } from "@whytrail/check";
import { printable } from "@whytrail/system";
import { excerpt } from "@whytrail/system/wording";
import { conflictAction, conflictRef, distinctConflicts } from "../answer/conflicts.ts";

const MAX_TEXT = 1000;

// A line break would let recorded text start a workflow command of its own.
const asMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const asProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);
const said = (text: string): string => printable(excerpt(text, MAX_TEXT));

/** A `::warning` workflow command for each conflict, which GitHub Actions shows at its line of the pull request. */
export function githubAnnotations(conflicts: readonly Conflict[]): string[] {
  return distinctConflicts(conflicts).map((conflict) => {
    const { path, line, decision, reason } = conflict;
    const title = asProperty(said(conflictAction(conflict)));
    const message = [
      `Decision: ${said(decision)}`,
      ...(reason ? [`Why: ${said(reason)}`] : []),
      `If this is meant: whytrail supersede ${conflictRef(conflict)} "<new decision, because …>"`,
    ];
    return `::warning file=${asProperty(path)},line=${Math.max(line, 1)},title=${title}::${asMessage(message.join("\n"))}`;
  });
}

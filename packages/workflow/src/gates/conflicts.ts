import { conflictsInDiff } from "@whytrail/engine";
import type { Conflict } from "@whytrail/search";
import { conflictAction, conflictRef, distinctConflicts } from "@whytrail/search/answer";
import { counted, oneLine } from "@whytrail/system/wording";
import type { GateVerdict, Work } from "../gate.ts";
import type { GateFinding } from "../schema.ts";
import { findBase } from "../state/base.ts";
import { locatedOf } from "./own-files.ts";

const MAX_FINDINGS = 20;
const LONGEST = 300;

/** Where the workflow's changes go against a recorded decision. Null when that could not be checked. */
export function readConflicts(work: Work): Promise<Conflict[] | null> {
  return work.step("conflicts", async () => {
    const located = locatedOf(work);
    const found = await conflictsInDiff(located.repo, { of: "worktree", from: await findBase(located) });
    return found && distinctConflicts(found);
  });
}

/** A conflict fails no gate by itself: the approved plan may replace the decision, and the check can be wrong. */
export function withConflicts(verdict: GateVerdict, conflicts: readonly Conflict[] | null): GateVerdict {
  if (conflicts === null)
    return {
      ...verdict,
      reason: `${verdict.reason} Conflicts with recorded decisions could not be checked.`,
    };
  if (conflicts.length === 0) return verdict;
  return {
    ...verdict,
    reason: `${verdict.reason} The change has ${counted(conflicts.length, "conflict")} with recorded decisions.`,
    findings: [...(verdict.findings ?? []), ...conflicts.slice(0, MAX_FINDINGS).map(asFinding)],
  };
}

function asFinding(conflict: Conflict): GateFinding {
  const { path, line, decision, reason } = conflict;
  const why = reason ? ` (${oneLine(reason, LONGEST)})` : "";
  return {
    severity: "suggestion",
    text:
      `${oneLine(conflictAction(conflict), LONGEST)}: "${oneLine(decision, LONGEST)}"${why}. ` +
      `Keep to it, or replace it with \`whytrail supersede ${conflictRef(conflict)}\`.`,
    file: path,
    line,
    by: ["check"],
  };
}

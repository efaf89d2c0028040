import { isStated } from "@whytrail/history";
import type { FoundDecision, FoundEntry, Standing } from "../types.ts";

/** Whether anything still holds of an entry as it is shown. Narrowed to one file, it may keep only a replaced decision. */
export function standsInPart({ status, decisions, bugs }: FoundEntry): boolean {
  const stated = decisions.filter(isStated);
  return (
    status === "active" &&
    (stated.length === 0 || bugs.length > 0 || stated.some((decision) => decision.status === "active"))
  );
}

/** Whether a decision still holds. Without one, whether its entry does. */
export function standingOf(entry: FoundEntry, decision?: FoundDecision): Standing {
  return decision?.needs_review ? "needs review" : (decision ?? entry).status;
}

export const mayHold = (standing: Standing): boolean => standing === "active" || standing === "needs review";

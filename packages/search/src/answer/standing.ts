import { isStated } from "@whytrail/history";
import type { FoundEntry } from "../types.ts";

/** Whether anything still holds of an entry as it is shown. Narrowed to one file, it may keep only a replaced decision. */
export function standsInPart({ status, decisions, bugs }: FoundEntry): boolean {
  const stated = decisions.filter(isStated);
  return (
    status === "active" &&
    (stated.length === 0 || bugs.length > 0 || stated.some((decision) => decision.status === "active"))
  );
}

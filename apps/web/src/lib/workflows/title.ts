import { firstLetters } from "@whytrail/system/wording";

const LENGTH = 160;

/** A goal can be pages long. */
export function workflowTitle(goal: string): string {
  return firstLetters(goal.split(/[\r\n]/, 1)[0] ?? "", LENGTH);
}

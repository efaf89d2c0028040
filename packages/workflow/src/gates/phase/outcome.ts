import { oneLine } from "@whytrail/system/wording";
import type { GateVerdict, Work } from "../../gate.ts";
import type { GateFinding } from "../../schema.ts";
import { withoutMachinePaths } from "../local-paths.ts";

const LONGEST_REASON = 400;

/** What one check of the phase gate found: faults, and plain sentences on what it did and did not show. */
export interface CheckOutcome {
  faults: GateFinding[];
  facts: string[];
}

export const checkPassed = (...facts: string[]): CheckOutcome => ({ faults: [], facts });

export const checkFailed = (by: string, text: string, file?: string): CheckOutcome => ({
  faults: [{ severity: "must-fix", text, ...(file && { file }), by: [by] }],
  facts: [],
});

export const combineOutcomes = (outcomes: readonly CheckOutcome[]): CheckOutcome => ({
  faults: outcomes.flatMap(({ faults }) => faults),
  facts: outcomes.flatMap(({ facts }) => facts),
});

/** The reason of a failure is the first line of its first fault. */
export function checkVerdict({ run }: Work, { faults: found, facts }: CheckOutcome): GateVerdict {
  const faults = found.map((one) => ({ ...one, text: withoutMachinePaths(one.text, run) }));
  const [first] = faults;
  if (!first) return { passed: true, reason: withoutMachinePaths(facts.join(" "), run) };
  const place = first.file ? `${first.file}${first.line ? `:${first.line}` : ""}: ` : "";
  const more = faults.length > 1 ? ` (${faults.length - 1} more to fix.)` : "";
  const reason = `${place}${oneLine(first.text.split("\n")[0] ?? "", LONGEST_REASON)}${more}`;
  return { passed: false, reason, findings: faults };
}

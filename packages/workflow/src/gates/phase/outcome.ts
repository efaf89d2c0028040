import { oneLine } from "@whytrail/system/wording";
import type { Verdict, Work } from "../../gate.ts";
import type { Finding } from "../../schema.ts";
import { withoutMachine } from "../machine.ts";

const LONGEST_REASON = 400;

/** What one check of the phase gate found: faults, and plain sentences on what it did and did not show. */
export interface Outcome {
  faults: Finding[];
  facts: string[];
}

export const fact = (...facts: string[]): Outcome => ({ faults: [], facts });

export const fault = (by: string, text: string, file?: string): Outcome => ({
  faults: [{ severity: "must-fix", text, ...(file && { file }), by: [by] }],
  facts: [],
});

export const together = (outcomes: readonly Outcome[]): Outcome => ({
  faults: outcomes.flatMap(({ faults }) => faults),
  facts: outcomes.flatMap(({ facts }) => facts),
});

/** The reason of a failure is the first line of its first fault. */
export function verdictOf({ run }: Work, { faults: found, facts }: Outcome): Verdict {
  const faults = found.map((one) => ({ ...one, text: withoutMachine(one.text, run) }));
  const [first] = faults;
  if (!first) return { passed: true, reason: withoutMachine(facts.join(" "), run) };
  const place = first.file ? `${first.file}${first.line ? `:${first.line}` : ""}: ` : "";
  const more = faults.length > 1 ? ` (${faults.length - 1} more to fix.)` : "";
  const reason = `${place}${oneLine(first.text.split("\n")[0] ?? "", LONGEST_REASON)}${more}`;
  return { passed: false, reason, findings: faults };
}

import type { DebugRecord, Hypothesis } from "../record/schema.ts";
import { hypothesisLine } from "../text/sentences.ts";

export const failedHypotheses = ({ hypotheses }: DebugRecord): Hypothesis[] =>
  hypotheses.filter(({ state }) => state !== "open" && state !== "confirmed");

/** What was ruled out, and what the pattern of the failures suggests. */
export function summarizeFailures(record: DebugRecord): NonNullable<DebugRecord["account"]> {
  const misses = failedHypotheses(record);
  return { ruled_out: misses.map(hypothesisLine), suggests: suggestNextStep(record, misses) };
}

function suggestNextStep({ reproduction }: DebugRecord, misses: readonly Hypothesis[]): string {
  const files = [...new Set(misses.map(({ place }) => place.path))];
  if (misses.every(({ state }) => state === "unproven"))
    return "No chain had evidence that exists, so nothing is really ruled out. Give a fuller report, or try another agent.";
  if (reproduction?.verdict === "flaky")
    return "The failure comes and goes, so look at order, timing and shared state, and first make it fail every time.";
  if (misses.every(({ state }) => state === "fix-failed"))
    return "Each cause looked right, yet no fix could be verified. Read why the attempts failed: the bug may have several causes, or the tests may not reach it.";
  if (reproduction?.verdict !== "reproduced")
    return "The bug was never seen to happen here. Compare the environment in which it does, and give a command that shows it with --repro.";
  return files.length === 1
    ? `Every hypothesis was about ${files[0]}. The cause is probably in what calls it or feeds it, or it does not work as was assumed.`
    : `The hypotheses were spread over ${files.join(", ")}. That points at how these parts fit together, so question the design before trying another patch.`;
}

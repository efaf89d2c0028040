import { bullets } from "@whytrail/engine";
import type { DebugContext } from "../context.ts";
import { failedHypotheses } from "../diagnose/failed-hypotheses.ts";
import { environmentLines, historyLines, hypothesisLine, reproductionText } from "../text/sentences.ts";

/**
 * What every turn is told. Each starts a fresh conversation, so that no role inherits another's belief. Turns after the
 * diagnosis get no clues, since the diagnosis has those that mattered.
 */
export function sharedMaterial(
  { record, outputs, frames, reported }: DebugContext,
  isDiagnosed: boolean,
): Record<string, string> {
  const { report = "", ...captured } = outputs;
  const toPass = { "Tests of the report, which must pass after a fix": bullets(reported.slice(0, 20)) };
  if (isDiagnosed) {
    const attempts = Object.entries(captured).filter(([name]) => name.startsWith("attempt-"));
    return {
      "output report": report,
      ...toPass,
      ...Object.fromEntries(attempts.map(([name, text]) => [`output ${name}`, text])),
      "Ruled out so far": bullets(failedHypotheses(record).map(hypothesisLine)),
    };
  }
  return {
    "output report": report,
    ...toPass,
    Reproduction: reproductionText(record.reproduction),
    ...Object.fromEntries(Object.entries(captured).map(([name, text]) => [`output ${name}`, text])),
    Environment: bullets(environmentLines(record)),
    "Uncommitted files": bullets(record.scope?.dirty_files.slice(0, 100) ?? []),
    "Recent commits and related pull requests": bullets(historyLines(record)),
    "Why the lines of the stack trace were written": frames,
    "Ruled out so far": bullets(failedHypotheses(record).map(hypothesisLine)),
  };
}

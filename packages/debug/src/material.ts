import { bullets } from "@whytrail/engine";
import { missesOf } from "./account.ts";
import type { Case } from "./case.ts";
import { environmentLines, historyLines, hypothesisLine, reproductionText } from "./wording.ts";

/** What every turn is told. Each starts a fresh conversation, so that no role inherits another's belief. The
 * diagnosis has what mattered of the clues, so later turns go without them. */
export function materialOf(
  { record, outputs, frames, reported }: Case,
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
      "Ruled out so far": bullets(missesOf(record).map(hypothesisLine)),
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
    "Ruled out so far": bullets(missesOf(record).map(hypothesisLine)),
  };
}

import { bullets } from "../markdown.ts";
import { missesOf } from "./account.ts";
import type { Case } from "./case.ts";
import { environmentLines, historyLines, hypothesisLine, reproductionText } from "./wording.ts";

/** What every turn is told. Each starts a fresh conversation, so that no role inherits another's belief. */
export function materialOf({ record, outputs, frames }: Case): Record<string, string> {
  const { report = "", ...captured } = outputs;
  return {
    "output report": report,
    Reproduction: reproductionText(record.reproduction),
    ...Object.fromEntries(Object.entries(captured).map(([name, text]) => [`output ${name}`, text])),
    Environment: bullets(environmentLines(record)),
    "Uncommitted files": bullets(record.scope?.dirty_files.slice(0, 100) ?? []),
    "Recent commits and related pull requests": bullets(historyLines(record)),
    "Why the lines of the stack trace were written": frames,
    "Ruled out so far": bullets(missesOf(record).map(hypothesisLine)),
  };
}

import type { Redactor } from "@whytrail/redact";
import type { Decision } from "../schema.ts";
import type { CommitChanges } from "./diff/extractor.ts";
import { extractDiff } from "./diff/index.ts";
import type { Findings } from "./findings.ts";
import { extractMessage } from "./message/index.ts";

/** What a commit's message and diff say about it. The message comes first, since its author chose those words. */
export function extractCommit(
  commit: { message: string; changes: CommitChanges },
  redactor: Redactor,
): Findings {
  // Parsing could part a secret from the words that give it away.
  const said = extractMessage(redactor.text(commit.message));
  const seen = extractDiff(commit.changes, redactor);
  return {
    ...said,
    decisions: withoutRepeats(said.decisions, seen.decisions),
    tests: [...said.tests, ...seen.tests],
  };
}

/** A comment that is written in several files, or in the message too, is one decision about all those files. */
function withoutRepeats(said: Decision[], seen: Decision[]): Decision[] {
  const decisions = [...said];
  for (const decision of seen) {
    const words = wording(decision);
    const first = decisions.find((earlier) => wording(earlier) === words);
    if (!first) decisions.push(decision);
    else if (first.files) first.files = [...new Set([...first.files, ...(decision.files ?? [])])];
  }
  return decisions;
}

function wording({ title, rationale }: Decision): string {
  return `${title} ${rationale}`.toLowerCase().replace(/[\s.,;:。，；：]+/g, "");
}

import type { Decision } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { CommitChanges } from "./diff/extractor.ts";
import { extractDiff } from "./diff/index.ts";
import type { Findings } from "./findings.ts";
import { extractMessage } from "./message/index.ts";
import { wording } from "./retold.ts";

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

/** A comment that the message repeats word for word is told once. */
function withoutRepeats(said: Decision[], seen: Decision[]): Decision[] {
  const isTold = ({ source, rationale }: Decision): boolean =>
    source === "comment" &&
    said.some((told) => wording(told.title + told.rationale).includes(wording(rationale)));
  return [...said, ...seen.filter((decision) => !isTold(decision))];
}

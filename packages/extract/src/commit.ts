import type { Decision } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { extractDiff } from "./diff/extract-diff.ts";
import type { CommitChanges } from "./diff/extractor.ts";
import type { Findings } from "./findings.ts";
import { extractMessage } from "./message/extract-message.ts";
import { comparableText } from "./repeated-notes.ts";

/** What a commit's message and diff say about it. The message comes first, since its author chose those words. */
export function extractCommit(
  commit: { message: string; changes: CommitChanges },
  redactor: Redactor,
): Findings {
  // Redact first: parsing could separate a secret from the words that identify it.
  const fromMessage = extractMessage(redactor.text(commit.message));
  const fromDiff = extractDiff(commit.changes, redactor);
  return {
    ...fromMessage,
    decisions: withoutRepeats(fromMessage.decisions, fromDiff.decisions),
    tests: [...fromMessage.tests, ...fromDiff.tests],
  };
}

/** Joins both lists, leaving out a code comment that the message repeats word for word. */
function withoutRepeats(fromMessage: Decision[], fromDiff: Decision[]): Decision[] {
  const isInMessage = ({ source, rationale }: Decision): boolean =>
    source === "comment" &&
    fromMessage.some((stated) =>
      comparableText(stated.title + stated.rationale).includes(comparableText(rationale)),
    );
  return [...fromMessage, ...fromDiff.filter((decision) => !isInMessage(decision))];
}

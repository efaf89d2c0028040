import { bullets, markdownLine } from "@whytrail/engine";
import type { ReviewRound, TrackedPoint } from "../schema.ts";

const STATE_WORDS: Record<TrackedPoint["state"], string> = {
  unanswered: "the author has not answered",
  disputed: "the reviewer insists",
  rebutted: "rebutted, which the reviewer has not accepted",
  deferred: "deferred, which the reviewer has not accepted",
  accepted: "accepted by the author",
  withdrawn: "withdrawn by the reviewer",
  postponed: "deferred, which the reviewer accepted",
};

export function itemList(items: readonly TrackedPoint[]): string {
  const lines = items.flatMap(({ id, severity, title, location, state, detail, answer, ruling, fixed }) => [
    `- **${id}** (${severity}) ${markdownLine(title)}${location && ` (${markdownLine(location)})`}: ${fixed ? "fixed, as the reviewer saw" : STATE_WORDS[state]}`,
    // The author answered before the fix, so its words would deny it.
    ...[detail, fixed ? "" : answer && `Author: ${answer}`, ruling && `Reviewer: ${ruling}`]
      .filter((text) => text.trim())
      .map((text) => `  - ${markdownLine(text)}`),
  ]);
  return lines.join("\n") || "None.";
}

/** No agent is named, since the other agent reads this. */
export function roundText({ number, words, reviewer, author }: ReviewRound): string {
  const verdict = reviewer.overruled
    ? "APPROVE with a must-fix open, which counts as REQUEST_CHANGES"
    : reviewer.verdict;
  const lines = [
    words && `User: ${words}`,
    `Reviewer (${verdict}): ${reviewer.summary}`,
    author && `Author: ${author.conclusion}`,
  ];
  return `### Round ${number}\n\n${bullets(lines.flatMap((line) => line || []))}`;
}

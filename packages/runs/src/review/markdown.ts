import type { Item, Round } from "./schema.ts";

/** Someone's words, which then cannot pass for a heading or an item of ours, or hide what follows. */
export const oneLine = (text: string): string =>
  text.replace(/\s+/g, " ").trim().replaceAll("<!--", "<\\!--");

export const quoted = (text: string): string => text.trim().replace(/^/gm, "> ").replace(/^> $/gm, ">");

export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

export const section = (title: string, body: string): string => (body ? `## ${title}\n\n${body}` : "");
export const page = (...parts: string[]): string => `${parts.filter(Boolean).join("\n\n")}\n`;
export const bullets = (lines: readonly string[]): string =>
  lines.map((line) => `- ${oneLine(line)}`).join("\n");

export const STATE_WORDS: Record<Item["state"], string> = {
  unanswered: "the author has not answered",
  disputed: "the reviewer insists",
  rebutted: "rebutted, which the reviewer has not accepted",
  deferred: "deferred, which the reviewer has not accepted",
  accepted: "accepted by the author",
  withdrawn: "withdrawn by the reviewer",
  postponed: "left for later by both",
};

export function itemList(items: readonly Item[]): string {
  const lines = items.flatMap(({ id, severity, title, location, state, detail, answer, ruling }) => [
    `- **${id}** (${severity}) ${oneLine(title)}${location && ` (${oneLine(location)})`}: ${STATE_WORDS[state]}`,
    ...[detail, answer && `Author: ${answer}`, ruling && `Reviewer: ${ruling}`]
      .filter((text) => text.trim())
      .map((text) => `  - ${oneLine(text)}`),
  ]);
  return lines.join("\n") || "None.";
}

/** No agent is named, since the other part reads this. */
export function roundText({ number, words, reviewer, author }: Round): string {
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

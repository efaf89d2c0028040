import { markdownLine } from "@whytrail/engine";
import type { Review } from "../schema.ts";

/** What a move brought, as lines of progress. */
export function progressLines(before: Review, after: Review): string[] {
  const round = after.rounds.at(-1);
  if (!round) return [];
  const { number, reviewer, author } = round;
  if (number > before.rounds.length) {
    return [
      `Round ${number}, ${reviewer.agent} as reviewer: ${reviewer.verdict}. ${reviewer.summary}`,
      ...reviewer.rulings.map(({ id, ruling }) => `${id} in round ${number}: the reviewer ${ruling}s.`),
      ...reviewer.points.map(({ id, severity, title }) => `${id} (${severity}): ${title}`),
    ].map(markdownLine);
  }
  if (!author || before.rounds.at(-1)?.author) return [];
  const answers = author.answers.map(({ id, stance }) => `${stance}s ${id}`).join(", ") || "answers no point";
  return [markdownLine(`Round ${number}, ${author.agent} as author: ${answers}. ${author.conclusion}`)];
}

import { artifactPath, parseAs, type RunHome, readArtifact } from "@whytrail/engine";
import { replaceFile } from "@whytrail/system";
import { summaryText } from "../report/documents.ts";
import { type Review, reviewSchema } from "../schema.ts";

const SUMMARY = "summary.md";
const OPENING = "<!-- whytrail-review ";
const CLOSING = " -->";

/**
 * The text for people, then the review itself in a comment, from which the run can be rebuilt. `review` comes from a
 * step, so it is redacted; redacting its JSON as text could remove a closing quote. It is rewritten after each turn,
 * so a user's edits to it are lost.
 */
export function writeSummary(home: RunHome, id: string, review: Review): void {
  const json = JSON.stringify(review).replaceAll("<", "\\u003c").replaceAll(">", "\\u003e");
  replaceFile(artifactPath(home, id, SUMMARY), `${summaryText(review)}\n${OPENING}${json}${CLOSING}\n`);
}

export function readSummary(home: RunHome, id: string): Review | undefined {
  const text = readArtifact(home, id, SUMMARY) ?? "";
  // Only at the start of a line, where no user's or model's text is ever written.
  const start = text.lastIndexOf(`\n${OPENING}`);
  if (start < 0) return undefined;
  return parseAs(reviewSchema, text.slice(start + OPENING.length + 1, text.indexOf(CLOSING, start)));
}

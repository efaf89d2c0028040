import { cued } from "../quick-match.ts";
import { type Statement, splitReason } from "./split-reason.ts";

const REPEATS_SUBJECT = cued(
  "revert|reappl",
  /^[^a-z]{0,8}(?:revert(?:ed|s|ing)?|reappl(?:y|ied))(?:(?: ?[(（][^()（）]{0,80}[)）])?!? ?[:：]|\]| (?=["“'])| (?=[a-z]+(?:\([^()]{0,80}\))?!?: ))/i,
);

/**
 * Reads a subject such as `Revert "…"` or `Revert: …`. The words that it repeats are another commit's, so only what
 * follows their closing quote can be its reason.
 */
export function readRevert(summary: string): Statement | undefined {
  const lead = REPEATS_SUBJECT.exec(summary)?.[0];
  if (!lead) return undefined;
  const closer = { '"': '"', "“": "”", "'": "' " }[summary.slice(lead.length).trimStart().charAt(0)];
  const pieces = closer ? summary.slice(lead.length).trimStart().slice(1).split(closer) : [];
  // With an odd number of quotes inside, the last one closes an inner quotation.
  const isClosed = pieces.length > 1 && (closer !== '"' || pieces.length % 2 === 0);
  const after = (isClosed && pieces.at(-1)) || "";
  const reason = after && splitReason(`revert it ${after.replace(/ \(#\d+\)$/, "").trim()}`).reason;
  return { title: reason ? summary.slice(0, -after.length).trimEnd() : summary, reason };
}

/** The commits that a message says it reverts, also where a squash has indented or listed that line. */
export function revertedShas(message: string): string[] {
  if (!message.includes("This reverts commit")) return [];
  const lines = message.matchAll(/^[\s*]{0,8}This reverts commit\s([0-9a-f]{7,64})\b/gm);
  return Array.from(lines, ([, sha = ""]) => sha);
}

import { countMatches } from "./points.ts";

const BETWEEN_SENTENCES = /(?<=[.!?;]\s|[。！？；])/;

/** Only a reason may lose its start: a title opens with its status, and a rejection with its option. */
export const isReasonRow = (label: string): boolean => ["Why", "Cause"].includes(label.trim());

/**
 * For a text that will be cut after `room` characters: the text from the sentence with the most of the query's words,
 * if the cut would lose that sentence.
 */
export function fromRelevantSentence(text: string, query: string, room: number): string {
  if (!query || text.length <= room) return text;
  let best = { start: 0, end: 0, hits: 0 };
  let start = 0;
  for (const sentence of text.split(BETWEEN_SENTENCES)) {
    const hits = countMatches(sentence, query);
    if (hits > best.hits) best = { start, end: start + sentence.length, hits };
    start += sentence.length;
  }
  return best.start > 0 && best.end > room ? `… ${text.slice(best.start).trimStart()}` : text;
}

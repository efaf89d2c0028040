import type { ContentDigests } from "../state/judged.ts";

/**
 * Tracks which content a gate has judged. It follows the edits of the gate's own fixers and no others, so that a
 * verdict on content that someone changed meanwhile is stale from the start.
 */
export interface JudgedContent {
  now(): Promise<ContentDigests>;
  judged: ContentDigests;
}

/** What counts as judged once a fixer's edit has led from `before` to `after`. */
export function afterEdit(
  judged: ContentDigests,
  before: ContentDigests,
  after: ContentDigests,
): ContentDigests {
  const keys = new Set([judged, before, after].flatMap(Object.keys));
  return Object.fromEntries(
    [...keys].flatMap((key) => {
      const digest = judged[key] === before[key] ? after[key] : judged[key];
      return digest === undefined ? [] : [[key, digest]];
    }),
  );
}

import type { Digests } from "../state/judged.ts";

/**
 * Tracks which content a gate has judged. It follows the edits of the gate's own fixers and no others, so that a
 * verdict on content that someone changed meanwhile is stale from the start.
 */
export interface Witness {
  now(): Promise<Digests>;
  judged: Digests;
}

/** What counts as judged once a fixer's edit has led from `before` to `after`. */
export function afterEdit(judged: Digests, before: Digests, after: Digests): Digests {
  const keys = new Set([judged, before, after].flatMap(Object.keys));
  return Object.fromEntries(
    [...keys].flatMap((key) => {
      const digest = judged[key] === before[key] ? after[key] : judged[key];
      return digest === undefined ? [] : [[key, digest]];
    }),
  );
}

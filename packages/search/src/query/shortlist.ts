import type { QueryHits } from "./hits.ts";

/** What a word counts when it is not in a summary or title, against 1 when it is. */
const OUTSIDE_TITLE = 0.55;

/**
 * A quick score for each entry, by its id, from which of the query's words it has and whether in a title. 0 for no
 * match.
 */
export function roughScores({ hits, values, lastId }: QueryHits): { ids: number[]; scores: Float32Array } {
  const scores = new Float32Array(lastId + 1);
  const best = new Float32Array(lastId + 1);
  const isListed = new Uint8Array(lastId + 1);
  const ids: number[] = [];
  const list = (found: number[]): void => {
    for (const id of found) if (!isListed[id]) isListed[id] = Math.sign(ids.push(id));
  };
  const credit = (found: number[], value: number): void => {
    for (const id of found) {
      const gain = value - (best[id] as number);
      if (gain <= 0) continue;
      scores[id] = (scores[id] as number) + gain;
      best[id] = value;
    }
  };
  for (const { isHint, anywhere, inTitle } of hits) if (!isHint) [inTitle, anywhere].forEach(list);
  for (const unit of values.keys()) {
    best.fill(0);
    for (const { worth, anywhere, inTitle } of hits) {
      const value = worth.find((each) => each.unit === unit)?.value;
      if (!value) continue;
      credit(inTitle, value);
      credit(anywhere, value * OUTSIDE_TITLE);
    }
  }
  return { ids, scores };
}

/** The `size` best of `ids`, in no order. Of equals, the first ones. */
export function shortlist(ids: number[], scores: Float32Array, size: number): number[] {
  if (ids.length <= size) return ids;
  const least = new Float32Array(ids.map((id) => scores[id] as number)).sort()[ids.length - size] as number;
  const above = ids.filter((id) => (scores[id] as number) > least);
  return [...above, ...ids.filter((id) => scores[id] === least).slice(0, size - above.length)];
}

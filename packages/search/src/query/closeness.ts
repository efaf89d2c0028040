import { DEFAULT_MODEL, SMALL_MODEL } from "@whytrail/meaning";
import type { Meaning, Neighbours } from "../meaning/types.ts";
import type { QueryUnit } from "../text/parse-query.ts";

/**
 * The usual similarity of a question and an entry, and its standard deviation. They hardly differ between histories,
 * so they also serve one that is too short to have its own.
 */
const SCALES = new Map([
  [DEFAULT_MODEL, { mean: 0.525, spread: 0.046, readsChinese: true }],
  [SMALL_MODEL, { mean: 0.08, spread: 0.087, readsChinese: false }],
]);

/** Similarity on one scale for all models: by how many standard deviations it is above the usual. */
export interface Closeness {
  /**
   * False for an unknown model, whose scale is taken from this query. That orders entries, but cannot tell whether
   * any answers, since some entry stands out for every query.
   */
  isAbsolute: boolean;
  /** Closest first. */
  nearest(count: number, among?: number[]): Map<number, number>;
  /** An entry that has no vector yet is left out. */
  of(ids: number[]): Map<number, number>;
}

/** Undefined when the model can say nothing of this query. */
export function closenessBy(meaning: Meaning, units: QueryUnit[]): Closeness | undefined {
  const known = SCALES.get(meaning.model);
  if (known?.readsChinese === false && units.some(({ kind }) => kind === "character")) return undefined;
  const { mean, spread } = known ?? meaning.scale();
  if (!(spread > 0)) return undefined;
  const scaled = (pairs: [number, number][]): Map<number, number> =>
    new Map(pairs.map(([id, similarity]) => [id, (similarity - mean) / spread]));
  return {
    isAbsolute: known !== undefined,
    nearest: (count, among) =>
      scaled(meaning.nearest(count, among).map(({ entry, similarity }) => [entry, similarity])),
    of: (ids) => scaled([...meaning.similarityOf(ids)]),
  };
}

/** Entries are more like each other than like a question, so only one that is closer than this is on the same subject. */
const SAME_SUBJECT = 5.5;
const MAX_NEIGHBOURS = 20;

/** The entries that are about the same as this one, each with by how much it is closer than it must be. */
export function closeTo(neighbours: Neighbours, id: number): Map<number, number> {
  const near = neighbours.nearestTo(id, MAX_NEIGHBOURS);
  const [nearest, farthest] = [near[0]?.similarity ?? 0, near.at(-1)?.similarity ?? 0];
  const known = SCALES.get(neighbours.model);
  // For an unknown model, those in the nearer half of the range, once there are enough to have one.
  if (!known && near.length < MAX_NEIGHBOURS) return new Map();
  const least = known ? known.mean + SAME_SUBJECT * known.spread : (nearest + farthest) / 2;
  const spread = known?.spread ?? (nearest - farthest) / 4;
  return new Map(
    near
      .filter(({ similarity }) => similarity > least)
      .map(({ entry, similarity }) => [entry, (similarity - least) / spread]),
  );
}

import type { Db } from "../db/open.ts";
import type { Closeness } from "./closeness.ts";
import type { CompiledQuery } from "./compile.ts";
import type { QueryHits } from "./hits.ts";
import { scoreTokens, sum } from "./score.ts";
import { rejectionFactors, routineFactor } from "./score-factors.ts";
import { type Strength, strengthTester } from "./strength.ts";

/**
 * What each part adds to a score, in the units of closeness. `words` is for the score by words, as a share of the
 * query's value. Fitted to `bench/questions`, such that `bench/quality` loses nothing: `reason` decides between entries
 * that fit loosely, and cannot pass one whose title says what was asked.
 */
const BY_WORDS = { words: 20, coverage: 0, reason: 1 };
export const WITH_MEANING = { words: 7, coverage: 3, reason: 1.6 };
/** Of two that answer a question equally, the one that still holds is first. */
const REPLACED = 0.3;
/** An entry that has no vector yet is taken to be as close as entries with its coverage usually are. */
const CLOSENESS_PER_COVERAGE = 4;

export interface Weighed extends Strength {
  id: number;
  score: number;
}

type Row = [id: number, tokens: string, hasReason: number, isReplaced: number];

/** Makes the function that scores entries in full. It keeps their order. */
export function weigher(
  db: Db,
  query: CompiledQuery,
  queryHits: QueryHits,
  closeness: Closeness | undefined,
): (ids: number[]) => Weighed[] {
  const asked = new Set(query.units.map(({ key }) => key));
  const total = sum(queryHits.values) || 1;
  const strengthOf = strengthTester(query, queryHits);
  const weights = closeness ? WITH_MEANING : BY_WORDS;
  const read = db.$client
    .prepare<[string], Row>(
      `select entries.id, text, reasons > 0, status != 'active' from json_each(?)
      cross join entries on entries.id = value cross join tokens on tokens.id = value`,
    )
    .raw();
  return (ids) => {
    if (ids.length === 0) return [];
    const rejections = query.asksWhyNot ? rejectionFactors(db, ids, asked) : undefined;
    const close = closeness?.of(ids);
    return read.all(JSON.stringify(ids)).map(([id, tokens, hasReason, isReplaced]) => {
      const words = scoreTokens(tokens, queryHits);
      const strength = strengthOf({
        ...words,
        hasReason: hasReason > 0,
        closeness: closeness?.isAbsolute ? close?.get(id) : undefined,
      });
      const factor = routineFactor(tokens, asked) * (rejections?.get(id) ?? 1);
      const score =
        (weights.words * words.score * factor) / total +
        weights.coverage * strength.coverage +
        (close ? (close.get(id) ?? CLOSENESS_PER_COVERAGE * strength.coverage) : 0) +
        (query.asksWhy ? weights.reason * hasReason : 0) -
        REPLACED * isReplaced;
      return { id, score, ...strength };
    });
  };
}

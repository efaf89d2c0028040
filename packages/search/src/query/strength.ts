import type { CompiledQuery } from "./compile.ts";
import type { QueryHits } from "./hits.ts";
import { sum, type WordScore, weightedSum } from "./score.ts";

/**
 * What coverage counts as evidence, and how much evidence is needed: `least` in a history of one entry, and `perTenfold`
 * more each time that it grows tenfold, since more entries fit by chance. Fitted so that about 85% of the unanswerable
 * questions in `bench/questions` get no strong match. In samples of 3 to 300 entries it was 70 to 90%.
 */
const BY_WORDS = { coverage: 6, least: 1.5, perTenfold: 0.6 };
const WITH_MEANING = { coverage: 3, least: 2.8, perTenfold: 0.82 };
/** A long history has the words of nearly any question about it. A short one lacks many, which says nothing. */
const FAMILIAR = { worth: 6, usualShare: 0.8, fromEntries: 300 };
/** An entry with this share of the query has all of it but a vague word. */
const WHOLE = 0.85;
/** One shared word is chance, unless it is this much of the query. */
const MOST = 2 / 3;
/** With fewer words than this, a query is close to anything on a like subject: "kafka" to "redis". */
const SHORT_QUERY = 2.5;
/** No entry has all the words of a longer text, so those past this many rare ones are asked for less. */
const LONG_QUERY = 6;

export interface Evidence extends Pick<WordScore, "found" | "has"> {
  hasReason: boolean;
  /** Only on an absolute scale. */
  closeness: number | undefined;
}

export interface Strength {
  /** From 0 to 1: how much of the query it has, rare words counting most. */
  coverage: number;
  /** It has all of the query's words. */
  isWhole: boolean;
  /** It is of the kind that was asked for: with a reason, or naming the option. */
  canAnswer: boolean;
  isStrong: boolean;
}

/** Makes the test of whether an entry is about what was asked, or only the closest that there is. */
export function strengthTester(query: CompiledQuery, queryHits: QueryHits): (entry: Evidence) => Strength {
  const { values, importance, rarest, lastId } = queryHits;
  const total = sum(values) || 1;
  const expected = Math.min(total, Math.sqrt(total * LONG_QUERY * rarest));
  const tenfolds = Math.log10(lastId + 1);
  const familiarity =
    FAMILIAR.worth *
    (knownValue(queryHits) / total - FAMILIAR.usualShare) *
    Math.min(Math.max(tenfolds - Math.log10(FAMILIAR.fromEntries), 0), 1);
  const isShort = sum(importance) < SHORT_QUERY;
  const option = optionAskedAbout(query, importance);
  return ({ found, has, hasReason, closeness }) => {
    const coverage = Math.min(weightedSum(found, values) / expected, 1);
    // A long entry has a loose synonym of each word of many a question.
    const isWhole = weightedSum(query.isQuestion && !isShort ? found : has, values) >= WHOLE * total;
    const reaches = (rule: typeof BY_WORDS, more = 0): boolean =>
      rule.coverage * coverage + familiarity + more >= rule.least + rule.perTenfold * tenfolds;
    const isLikely =
      closeness === undefined || isShort
        ? reaches(BY_WORDS) && (weightedSum(has, importance) >= 2 || coverage >= MOST)
        : reaches(WITH_MEANING, closeness);
    const canAnswer = (hasReason || !query.asksWhy) && (option < 0 || has[option] === true);
    const isLookedUp = query.hasPhrase && !query.isQuestion;
    return { coverage, isWhole, canAnswer, isStrong: canAnswer && (isWhole || isLikely || isLookedUp) };
  };
}

/** The value of the query's units that some entry has, in some wording. */
function knownValue({ hits, values }: QueryHits): number {
  const best = values.map(() => 0);
  for (const { worth, isHint } of hits) {
    if (!isHint) for (const { unit, value } of worth) best[unit] = Math.max(best[unit] ?? 0, value);
  }
  return sum(best);
}

/** In "why not X for Y", the unit of X, or else -1. The reason against another option for Y is no answer. */
function optionAskedAbout({ units }: CompiledQuery, importance: number[]): number {
  return units[0]?.text === "why" && units[1]?.text === "not" ? importance.indexOf(1) : -1;
}

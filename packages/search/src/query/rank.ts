import type { SQL } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import type { Meaning } from "../meaning/types.ts";
import { type Closeness, closenessBy } from "./closeness.ts";
import type { CompiledQuery } from "./compile.ts";
import { findHits, type QueryHits } from "./hits.ts";
import {
  allMatches,
  allowed,
  bestFirst,
  countMatches,
  eachOnce,
  fold,
  linkedTo,
  type Shown,
} from "./rows.ts";
import { sum } from "./score.ts";
import { hasSquashes } from "./select.ts";
import { roughScores, shortlist } from "./shortlist.ts";
import { type Weighed, WITH_MEANING, weigher } from "./weigh.ts";

export interface PageWindow {
  /** -1 for no limit. */
  limit: number;
  offset: number;
  unfolded: boolean;
}

export interface IdPage {
  ids: number[];
  total: number;
}

export interface RankedPage extends IdPage {
  /** For each of `ids`. */
  isStrong: boolean[];
  answered: boolean;
  /** Whether the best entry is likely enough to be the answer to lead with it. */
  isClear: boolean;
  queryHits: QueryHits;
}

/**
 * Only so many are scored in full. They are chosen among those that are considered, so that reasons count and ties go
 * to the newest.
 */
const BY_WORDS = { scored: 80, considered: 240 };
const BY_MEANING = { scored: 50, considered: 200 };
/** What a rough score is multiplied by, for an entry with a reason when one is asked for. */
const ROUGH_REASON = 1.3;
/** Meaning adds at most so many entries that have no word of the query, and only ones that are this close. */
const MAX_ADDED = 10;
const LEAST_CLOSENESS = 1.5;
/**
 * Among a question's best few, the strong come first. One from further down must not push out a weak match, which may
 * be the very commit that was asked about, with no reason.
 */
const REORDERED = 5;
/** For a lead, the best score must pass the next by so much for each tenfold of entries. */
const CLEAR_MARGIN = { byWords: 0.7, withMeaning: 0.35 };

/**
 * The matches that pass `filter`, and the few that only meaning finds. The best come first, and of equals the newest.
 * A look-up lists the active ones before all others. A question does not, since a replaced decision may be its answer.
 */
export function rankEntries(
  db: Db,
  match: CompiledQuery,
  filter: SQL | undefined,
  { limit, offset, unfolded }: PageWindow,
  meaning?: Meaning,
): RankedPage {
  const folds = !unfolded && hasSquashes(db);
  const queryHits = findHits(db, match);
  const closeness = meaning && closenessBy(meaning, match.units);
  const { ids, scores } = roughScores(queryHits);
  const isNarrowed = filter || match.hasPhrase || match.excluded;
  const all = isNarrowed ? allMatches(db, match.expression, filter) : undefined;
  const inRoughOrder = (some: number[]): number[] =>
    bestFirst(
      db,
      some,
      (id, hasReason) => (scores[id] ?? 0) * (match.asksWhy && hasReason ? ROUGH_REASON : 1),
    );
  const likely = inRoughOrder(shortlist(all ?? ids, scores, BY_WORDS.considered)).slice(0, BY_WORDS.scored);
  const near = closeness
    ? nearEntries(db, match, closeness, match.hasPhrase ? all : allowed(db, match, filter))
    : new Map<number, number>();
  const { count, matched } = countMatches(db, match.expression, filter, folds, [...near.keys()]);

  // A model makes little of one word, so it has no say in the order of the entries that have it.
  const isOneWord = !match.isQuestion && sum(queryHits.importance) <= 1;
  const weigh = weigher(db, match, queryHits, isOneWord ? undefined : closeness);
  const weighed = weigh([...new Set([...likely, ...near.keys()])]).sort((a, b) => b.score - a.score);
  // What is closest to a few words is mostly other short texts, such as "typo". They would clutter a good list.
  const isFoundWhole = !match.isQuestion && weighed.some(({ isWhole }) => isWhole);
  const isMatch = (id: number): boolean => !near.has(id) || matched.has(id);
  const added = weighed
    .map(({ id }) => id)
    .filter((id) => !isFoundWhole && !isMatch(id) && (near.get(id) ?? 0) >= LEAST_CLOSENESS)
    .slice(0, MAX_ADDED);
  const best = weighed.filter(({ id }) => isMatch(id) || added.includes(id));
  const byId = new Map(weighed.map((one) => [one.id, one]));

  const total = count + fold(db, added, folds).length;
  const end = limit < 0 ? total : Math.min(offset + limit, total);
  const bestShown = fold(
    db,
    best.map(({ id }) => id),
    folds,
  );
  if (match.isQuestion) {
    const strength = ({ found }: Shown): number => Number(byId.get(found)?.isStrong);
    bestShown.unshift(...bestShown.splice(0, REORDERED).sort((a, b) => strength(b) - strength(a)));
  }
  let rows = match.isQuestion ? bestShown : bestShown.filter(({ isActive }) => isActive);
  // Later pages go on with everything else, so that none repeats an entry or skips one.
  if (rows.length < end && offset < end) {
    const rest = inRoughOrder(all ?? allMatches(db, match.expression, filter));
    const others = fold(db, [...bestShown.map(({ found }) => found), ...rest], folds);
    rows = eachOnce([...rows, ...others.sort((a, b) => b.isActive - a.isActive)]);
  }
  const page = rows.slice(offset, end);
  for (const one of weigh(page.map(({ found }) => found).filter((id) => !byId.has(id))))
    byId.set(one.id, one);
  const isStrong = page.map(({ found }) => byId.get(found)?.isStrong ?? false);
  const margin = CLEAR_MARGIN[closeness ? "withMeaning" : "byWords"] * Math.log10(queryHits.lastId + 1);
  return {
    ids: page.map(({ id }) => id),
    total,
    isStrong,
    answered: isStrong.includes(true) || bestShown.some(({ found }) => byId.get(found)?.isStrong),
    isClear: match.isQuestion && isClearLead(db, bestShown, byId, margin),
    queryHits,
  };
}

/** What replaced the best entry, or was replaced by it, is no rival: the lead's trail tells that story. */
function isClearLead(
  db: Db,
  [first, ...others]: Shown[],
  byId: Map<number, Weighed>,
  margin: number,
): boolean {
  const best = first && byId.get(first.found);
  if (!first || !best?.isStrong) return false;
  const linked = linkedTo(db, first.id);
  const rival = others.find(({ id, found }) => !linked.has(id) && byId.get(found)?.canAnswer);
  return best.isWhole || !rival || best.score - (byId.get(rival.found)?.score ?? 0) >= margin;
}

/** The closest entries of `among`, or of all, with their closeness. */
function nearEntries(
  db: Db,
  { asksWhy }: CompiledQuery,
  closeness: Closeness,
  among: number[] | undefined,
): Map<number, number> {
  const near = closeness.nearest(BY_MEANING.considered, among);
  const of = (id: number): number => near.get(id) ?? 0;
  const best = bestFirst(
    db,
    [...near.keys()],
    (id, hasReason) => of(id) + (asksWhy && hasReason ? WITH_MEANING.reason : 0),
  );
  return new Map(best.slice(0, BY_MEANING.scored).map((id) => [id, of(id)]));
}

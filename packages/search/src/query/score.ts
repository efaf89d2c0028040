import type { QueryHits } from "./hits.ts";

/** In the order of `TEXT_FIELDS`: what a match counts, and the field's usual length in characters. */
const FIELDS = [
  // `longest` caps the penalty for length, so that a summary which lists several changes is not buried.
  { weight: 1, usual: 60, longest: 2.2 },
  { weight: 0.7, usual: 100 },
  { weight: 0.5, usual: 400 },
  { weight: 0.3, usual: 150 },
  { weight: 0.3, usual: 400 },
];
/** BM25's `k1` and `b`. */
const SATURATION = 0.9;
const LENGTH_EFFECT = 0.4;
const MAX_REPEATS = 3;
const REPEAT_WORTH = 0.3;
/**
 * Words within `NEAR_UNITS` of each other in the query earn a bonus when they are within `NEAR_CHARACTERS` in the
 * entry.
 */
const NEAR_UNITS = 3;
const NEAR_CHARACTERS = 24;
const OUT_OF_ORDER = 6;
const NEARNESS_WORTH = 0.3;
const COVERAGE_POWER = 0.7;
const SUMMARY_WORTH = 0.5;

/** Where a unit of the query was found. */
interface Place {
  field: number;
  start: number;
  end: number;
  value: number;
}

export interface WordScore {
  score: number;
  /** For each unit of the query, from 0 to 1: how firmly the entry has it. */
  found: number[];
  /** For each unit, whether the entry has it at all. A hint does not count. */
  has: boolean[];
}

/**
 * How well an entry's stored tokens answer the query. Each unit of the query counts once, by its best wording, as in
 * BM25F. The sum is raised by words that stand together, by how much of the query was found, and by how much of the
 * summary the query accounts for.
 */
export function scoreTokens(text: string, { hits, values }: QueryHits): WordScore {
  const fields = text.split("\n");
  const best = values.map(() => 0);
  const places = values.map((): Place[] => []);
  for (const { needles, worth, isHint } of hits) {
    if (!needles.some((needle) => text.includes(needle))) continue;
    let frequency = 0;
    FIELDS.forEach(({ weight, usual, longest = Number.POSITIVE_INFINITY }, field) => {
      const tokens = fields[field] ?? "";
      const spans = findSpans(tokens, needles);
      if (spans.length === 0) return;
      const dilution = 1 + LENGTH_EFFECT * (Math.min(Math.max(tokens.length / usual, 0.5), longest) - 1);
      frequency += (weight * (1 + REPEAT_WORTH * (spans.length - 1))) / dilution;
      if (isHint) return;
      for (const { start, end } of spans) {
        for (const { unit, value } of worth) places[unit]?.push({ field, start, end, value });
      }
    });
    const strength = frequency / (frequency + SATURATION);
    for (const { unit, value } of worth) best[unit] = Math.max(best[unit] ?? 0, value * strength);
  }
  // A unit is wholly found once it has a third of its value.
  const found = values.map((value, unit) => value && Math.min((3 * (best[unit] ?? 0)) / value, 1));
  const weights = values.map(Math.sqrt);
  const score =
    (sum(best) + NEARNESS_WORTH * nearness(places)) *
    (weightedSum(found, weights) / (sum(weights) || 1)) ** COVERAGE_POWER *
    (1 + SUMMARY_WORTH * shareOfSummary(places, fields[0] ?? ""));
  return { score, found, has: places.map((own) => own.length > 0) };
}

export function weightedSum(shares: readonly (number | boolean)[], weights: number[]): number {
  return sum(weights.map((weight, at) => weight * Number(shares[at] ?? 0)));
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

function findSpans(tokens: string, needles: string[]): { start: number; end: number }[] {
  const spans: { start: number; end: number }[] = [];
  for (const needle of needles) {
    let start = tokens.indexOf(needle);
    for (; start >= 0 && spans.length < MAX_REPEATS; start = tokens.indexOf(needle, start + 1)) {
      if (spans.some((span) => span.start === start)) continue;
      spans.push({ start, end: tokens.indexOf(" ", start + needle.length - 1) });
    }
  }
  return spans;
}

function nearness(places: Place[][]): number {
  const closeness = (a: Place, b: Place): number => {
    if (a.field !== b.field || a.start === b.start) return 0;
    const gap = Math.max(b.start - a.end, a.start - b.end + OUT_OF_ORDER, 0);
    return (1 - gap / NEAR_CHARACTERS) * Math.min(a.value, b.value) * Math.sqrt(FIELDS[a.field]?.weight ?? 0);
  };
  let total = 0;
  places.forEach((own, unit) => {
    let most = 0;
    for (const a of own) {
      for (const next of places.slice(unit + 1, unit + 1 + NEAR_UNITS)) {
        for (const b of next) most = Math.max(most, closeness(a, b));
      }
    }
    total += most;
  });
  return total;
}

function shareOfSummary(places: Place[][], summary: string): number {
  const lengths = new Map<number, number>();
  for (const own of places)
    for (const { field, start, end } of own) if (field === 0) lengths.set(start, end - start);
  return Math.min(sum([...lengths.values()]) / (summary.length || 1), 1);
}

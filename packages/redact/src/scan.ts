import type { Span } from "./span.ts";

/** Builds a value on first use: most commits need none of the tables, and each pays for module load. */
export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= build();
    return value;
  };
}

const MAX_REMEMBERED = 1000;

/** `judge`, asked only once about each name. The same few field names come back in every entry. */
export function remembering<T>(judge: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    if (known.has(name)) return known.get(name) as T;
    const answer = judge(name);
    if (known.size < MAX_REMEMBERED && name.length < 64) known.set(name, answer);
    return answer;
  };
}

/** A set of the words in `list`, built on first use. */
export function wordSet(list: string): (word: string) => boolean {
  const words = lazy(() => new Set(list.trim().split(/\s+/)));
  return (word) => words().has(word);
}

/** The match of a sticky or global pattern, from `at`. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function matchEnd(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/**
 * Visits the matches of a global pattern. A visitor that has read further returns how far, and the search
 * goes on from there, which keeps the whole scan linear.
 */
export function eachMatch(
  pattern: RegExp,
  text: string,
  visit: (match: RegExpExecArray) => number | undefined,
): void {
  let match = matchAt(pattern, text, 0);
  while (match) match = matchAt(pattern, text, Math.max(visit(match) ?? 0, matchEnd(match), match.index + 1));
}

export function includesAny(text: string, needles: readonly string[]): boolean {
  return needles.some((needle) => text.includes(needle));
}

/** Plain searches cost a new process less than compiling one pattern of them all, until it has made this many. */
export const SEARCHES_BEFORE_COMPILING = 300;

/** A pattern that matches any of `needles`. Sorted, those that start alike share their first test. */
export function patternOfAny(needles: readonly string[], flags = ""): RegExp {
  const escaped = needles.map((needle) => needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(escaped.sort().join("|"), flags);
}

/** `includesAny` for a long list that most texts are tested against. */
export function hasAnyOf(list: () => readonly string[]): (text: string) => boolean {
  const needles = lazy(list);
  const pattern = lazy(() => patternOfAny(needles()));
  let searches = 0;
  return (text) =>
    ++searches > SEARCHES_BEFORE_COMPILING ? pattern().test(text) : includesAny(text, needles());
}

/** The rest of the line before `at`, as far back as `reach`. */
export function lineBefore(text: string, at: number, reach: number): string {
  const before = text.slice(Math.max(0, at - reach), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/** The last `most` of the sorted `spans` that start inside `range`. */
export function lastSpansWithin<T extends Span>(spans: readonly T[], range: Span, most: number): T[] {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as T).start < range.end) low = middle + 1;
    else high = middle;
  }
  return spans.slice(Math.max(0, low - most), low).filter(({ start }) => start >= range.start);
}

/** The last of the sorted, separate `spans` that shares a character with `range`. */
export function findOverlap<T extends Span>(spans: readonly T[], range: Span): T | undefined {
  return lastSpansWithin(spans, { start: 0, end: range.end }, 1).find(({ end }) => end > range.start);
}

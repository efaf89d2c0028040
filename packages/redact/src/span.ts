export const REDACTED_MARK = "[REDACTED]";

/** The part of a text from `start` up to, and without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Sorted spans, with those that touch or overlap made one. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

export function maskSpans(text: string, spans: readonly Span[]): string {
  let masked = "";
  let at = 0;
  for (const { start, end } of mergeSpans(spans)) {
    masked += text.slice(at, start) + REDACTED_MARK;
    at = end;
  }
  return masked + text.slice(at);
}

/** What `find` sees once the matches of the global pattern `unseen` are removed, as spans of the whole text. None if nothing is removed. */
export function findWithout(text: string, unseen: RegExp, find: (text: string) => Span[]): Span[] {
  const rest = text.replace(unseen, "");
  const spans = rest.length < text.length ? find(rest) : [];
  if (spans.length === 0) return spans;
  const origins = new Uint32Array(rest.length);
  let [from, to] = [0, 0];
  for (const { index, 0: removed } of text.matchAll(unseen)) {
    while (from < index) origins[to++] = from++;
    from += removed.length;
  }
  while (from < text.length) origins[to++] = from++;
  return spans.map(({ start, end }) => ({
    start: origins[start] as number,
    end: (origins[end - 1] as number) + 1,
  }));
}

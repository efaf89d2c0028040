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

import type { Bug, Decision } from "@whytrail/history";
import { highlight } from "../text/highlight.ts";
import type { FoundEntry } from "../types.ts";

export type LabelledRow = [label: string, text: string];

/** A decision or a bug, ready to print. */
export interface PrintablePoint {
  title: string;
  rows: LabelledRow[];
  /** Whether it says anything that the entry's summary does not. */
  isNews: boolean;
  /** Seen in the diff, such as a dependency that was added. Nobody gave a reason for it. */
  isBareFact: boolean;
}

export function countMatches(text: string, query: string): number {
  return query ? highlight(text, query, false).filter(({ match }) => match).length : 0;
}

/** The points worth showing: those that the query found first, then those with a reason. */
export function pointsToShow({ decisions, bugs, summary }: FoundEntry, query: string): PrintablePoint[] {
  const points = [
    ...decisions.map((decision) => decisionPoint(decision, summary)),
    ...bugs.map((bug) => bugPoint(bug, summary)),
  ].filter(({ isNews }) => isNews);
  if (points.length === 1 && !points[0]?.isBareFact) return points;
  return points
    .map((point) => ({
      ...point,
      hits: countMatches([point.title, ...point.rows.map(([, text]) => text)].join("\n"), query),
    }))
    .filter(({ isBareFact, hits }) => !isBareFact || hits > 0)
    .sort((a, b) => b.hits - a.hits || Number(b.rows.length > 0) - Number(a.rows.length > 0));
}

/** Whether a text only repeats the summary, or a part of it. */
export function alreadySays(summary: string, text: string): boolean {
  return summary.toLowerCase().includes(text.toLowerCase());
}

function withoutEmptyRows(rows: LabelledRow[]): LabelledRow[] {
  return rows.filter(([, text]) => text);
}

export function decisionPoint(decision: Decision, summary: string): PrintablePoint {
  const { source, rationale } = decision;
  const each = (label: string, texts: string[]): LabelledRow[] => texts.map((text) => [label, text]);
  const rejected = decision.rejected_alternatives.map(({ option, reason }) =>
    reason ? `${option}: ${reason}` : option,
  );
  // A comment's title is only the start of its text, which is said once.
  const isOneText = source === "comment" && rationale.startsWith(decision.title.replace(/…$/, ""));
  const title = isOneText ? rationale : decision.title;
  const rows = withoutEmptyRows([
    ["Why", isOneText ? "" : rationale],
    ...each("Rejected", rejected),
    ...each("Trade-off", decision.tradeoffs),
    ...each("Assumes", decision.assumptions),
    ...each("Effect", decision.side_effects),
    ["Risk", decision.risk ?? ""],
  ]);
  return {
    title: source === "model" ? `Inferred by a model: ${title}` : title,
    rows,
    isNews: rows.length > 0 || !alreadySays(summary, title),
    isBareFact: source === "diff" && !rationale,
  };
}

export function bugPoint({ symptom, root_cause, fix, lesson, source }: Bug, summary: string): PrintablePoint {
  const [headline, ...details] = symptom.split("\n");
  const rows = withoutEmptyRows([
    ["Cause", root_cause],
    ["Fix", alreadySays(summary, fix) ? "" : fix],
    ["Lesson", lesson],
    ["Symptom", details.join(" ").trim()],
  ]);
  const title = `${source === "model" ? "Bug, inferred by a model" : "Bug"}: ${headline || summary}`;
  return { title, rows, isNews: rows.length > 0 || !alreadySays(summary, symptom), isBareFact: false };
}

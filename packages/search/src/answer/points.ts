import { type Bug, type Decision, hasCause, hasReason, splitRef } from "@whytrail/history";
import { excerpt, lettersAndDigits } from "@whytrail/system/wording";
import { highlight } from "../text/highlight.ts";
import { fold, stem } from "../text/tokens.ts";
import type { DecisionStatus, EntryStatus, FoundDecision, FoundEntry, ReplacingDecision } from "../types.ts";
import { shortRef, shortSha } from "./names.ts";
import { asQuoted, describeOrigin, isFromConversation } from "./origin.ts";

const LONGEST_REPLACEMENT = 200;

export type LabelledRow = [label: string, text: string];

/** A decision or a bug, ready to print. */
export interface PrintablePoint {
  title: string;
  rows: LabelledRow[];
  /** Whether it says anything that the entry's summary does not. */
  isNews: boolean;
  /** It has neither a reason nor a rejected option, so it is no decision. */
  isFact: boolean;
  /** A fact that nobody stated. It was seen in the diff, such as a dependency that was added. */
  isBareFact: boolean;
  /** Only for a decision that no longer holds, in an entry that is still active. Its title starts with that too. */
  retired?: DecisionStatus;
  /** It may no longer hold. Its title starts with that, and its first row says why. */
  needsReview?: true;
}

export interface FoundPoint extends PrintablePoint {
  /** How many of the query's words are in it. */
  hits: number;
}

/** How many different words of the query are in a text, so that a long one does not win by repeating one. */
export function countMatches(text: string, query: string): number {
  const found = query ? highlight(text, query, false).filter(({ match }) => match) : [];
  return new Set(found.map((segment) => stem(fold(segment.text)))).size;
}

export const isSameReason = (one: string, other: string): boolean =>
  one !== "" && lettersAndDigits(one) === lettersAndDigits(other);

/** All that an entry adds to its summary: what the query found first, then what says why. Facts are always last. */
export function orderedPoints({ decisions, bugs, summary, status }: FoundEntry, query: string): FoundPoint[] {
  // A fix's one reason is stored both as a decision's and as its bug's cause, and is said once.
  const isSaid = ({ symptom, root_cause, fix, lesson }: Bug): boolean =>
    decisions.some(({ rationale }) => isSameReason(rationale, root_cause)) &&
    [symptom, fix, lesson].every((text) => alreadySays(summary, text));
  return [
    ...decisions.map((decision) => decisionPoint(decision, summary, status)),
    ...bugs.filter((bug) => !isSaid(bug)).map((bug) => bugPoint(bug, summary)),
  ]
    .filter(({ isNews }) => isNews)
    .map((point) => ({ ...point, hits: countHits(point, query) }))
    .sort(
      (a, b) =>
        Number(a.isFact) - Number(b.isFact) ||
        Number(Boolean(a.retired)) - Number(Boolean(b.retired)) ||
        b.hits - a.hits ||
        Number(a.isBareFact) - Number(b.isBareFact) ||
        Number(b.rows.length > 0) - Number(a.rows.length > 0),
    );
}

/** For a short answer: without the facts from the diff, unless the query found them. A fact's title says that it is one. */
export function pointsToShow(entry: FoundEntry, query: string): PrintablePoint[] {
  return orderedPoints(entry, query)
    .filter(({ isBareFact, hits }) => !isBareFact || hits > 0)
    .map((point) => (point.isFact ? { ...point, title: `Fact: ${point.title}` } : point));
}

/** Rows that are about a point, and no part of what it says. */
const BESIDE_THE_POINT = ["From", "Now", "Ref", "But"];

export function countHits({ title, rows }: PrintablePoint, query: string): number {
  const texts = rows.flatMap(([label, text]) => (BESIDE_THE_POINT.includes(label) ? [] : text));
  return countMatches([title, ...texts].join("\n"), query);
}

/** Whether a text only repeats the summary, or a part of it. */
export function alreadySays(summary: string, text: string): boolean {
  return summary.toLowerCase().includes(text.toLowerCase());
}

function withoutEmptyRows(rows: LabelledRow[]): LabelledRow[] {
  return rows.filter(([, text]) => text);
}

function describeReplacement({ id, title, commit }: ReplacingDecision): string {
  const name = `${splitRef(id).key ? "decision" : "entry"} ${shortRef(id)}`;
  return `${excerpt(title, LONGEST_REPLACEMENT)} (${commit ? `commit ${shortSha(commit)} / ` : ""}${name})`;
}

/** An entry that is not active is marked as a whole, so `entryStatus` says whether the decision needs a mark of its own. */
export function decisionPoint(
  decision: Decision & Partial<FoundDecision>,
  summary: string,
  entryStatus: EntryStatus = "active",
): PrintablePoint {
  const { id, one_of, status = "active", replacements = [], needs_review } = decision;
  const point = pointAsDecided(decision, summary);
  const isRetired = status === "retired" || (status !== "active" && entryStatus === "active");
  if (needs_review && id) {
    return {
      ...point,
      title: `[needs review] ${point.title}`,
      rows: [["But", needs_review.why], ...point.rows, ["Ref", shortRef(id)]],
      needsReview: true,
    };
  }
  const now = point.isBareFact
    ? []
    : replacements.map((one): LabelledRow => ["Now", describeReplacement(one)]);
  const ref: LabelledRow[] = id && one_of && status === "active" ? [["Ref", shortRef(id)]] : [];
  return {
    ...point,
    // The replacement leads, since a short answer loses its last rows.
    rows: [...now, ...point.rows, ...ref],
    ...(isRetired && { title: `[${status}] ${point.title}`, retired: status }),
  };
}

function pointAsDecided(decision: Decision, summary: string): PrintablePoint {
  const { source, rationale } = decision;
  const said = (text: string): string => asQuoted(decision, text);
  const each = (label: string, texts: string[]): LabelledRow[] => texts.map((text) => [label, said(text)]);
  const rejected = decision.rejected_alternatives.map(({ option, reason }) =>
    reason ? `${option}: ${reason}` : option,
  );
  // A comment's title is only the start of its text, which is said once.
  const isOneText = source === "comment" && rationale.startsWith(decision.title.replace(/…$/, ""));
  const title = isOneText ? rationale : decision.title;
  const isFact = !hasReason(decision);
  const rows = withoutEmptyRows([
    ["Why", isOneText ? "" : said(rationale)],
    ...each("Rejected", rejected),
    ...each("Trade-off", decision.tradeoffs),
    ...each("Assumes", decision.assumptions),
    ...each("Effect", decision.side_effects),
    ["Risk", said(decision.risk ?? "")],
    ["From", isFact && !isFromConversation(decision) ? "" : describeOrigin(decision)],
  ]);
  return {
    title: source === "model" ? `Inferred by a model: ${title}` : title,
    rows,
    isNews: rows.length > 0 || !alreadySays(summary, title),
    isFact,
    isBareFact: isFact && source === "diff",
  };
}

export function bugPoint(bug: Bug, summary: string): PrintablePoint {
  const { symptom, root_cause, fix, lesson, source } = bug;
  const said = (text: string): string => asQuoted(bug, text);
  const [headline = "", ...details] = symptom.split("\n");
  const rows = withoutEmptyRows([
    ["Cause", said(root_cause)],
    ["Fix", alreadySays(summary, fix) ? "" : said(fix)],
    ["Lesson", said(lesson)],
    ["Symptom", said(details.join(" ").trim())],
    ["From", hasCause(bug) || isFromConversation(bug) ? describeOrigin(bug) : ""],
  ]);
  // A quoted cause with no symptom of its own takes the subject, which is not from the conversation.
  const named = alreadySays(summary, headline) ? headline || summary : said(headline);
  const title = `${source === "model" ? "Bug, inferred by a model" : "Bug"}: ${named}`;
  return {
    title,
    rows,
    isNews: rows.length > 0 || !alreadySays(summary, symptom),
    isFact: false,
    isBareFact: false,
  };
}

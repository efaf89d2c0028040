import type { Bug, ContextEntry, Decision } from "@whytrail/history";
import type { Highlighter } from "../components/ui/text.tsx";
import { canLead, isDiagnosed, isExplained, repeats, summaryOf } from "./headline.ts";

export interface Point {
  kind: "rejected" | "bug" | "cause" | "decision" | "comment" | "detail";
  title: string;
  text: string;
}

/** As much of an entry as a card has room for. */
export interface Digest {
  title: string;
  lead: Decision | undefined;
  reason: string;
  /** The commit's first line, unless the title says the same. */
  summary: string | undefined;
  points: Point[];
  more: number;
  files: string[];
}

const POINTS = 3;
const EXCERPT = 280;
const BEFORE_MATCH = 70;

/** What matches the search comes first, so that a result shows why it was found. */
export function digest(entry: ContextEntry, mark?: Highlighter): Digest {
  const hits = (...texts: string[]): number =>
    new Set(mark?.(texts.join("\n")).flatMap(({ text, match }) => (match ? text.toLowerCase() : []))).size;
  const best = <T>(items: T[], texts: (item: T) => string[]): T[] =>
    items
      .map((item) => ({ item, score: hits(...texts(item)) }))
      .sort((a, b) => b.score - a.score)
      .map(({ item }) => item);

  const [lead] = best(entry.decisions.filter(canLead), ({ title, rationale }) => [title, rationale]);
  const summary = summaryOf(entry);
  const ownTitle = lead && !repeats(lead.title, summary) ? lead.title : undefined;
  const reason = lead?.rationale ?? "";

  const others = entry.decisions.filter((decision) => decision !== lead);
  const explained = [
    ...entry.decisions.flatMap(rejectedPoints),
    ...entry.bugs
      .filter(isDiagnosed)
      .map((bug) => bugPoint(bug, summary, reason))
      .filter(({ title, text }) => title || text),
    ...others.filter(isExplained).map(decisionPoint),
  ];
  const files = best(likelyFirst(entry.changes.files, lead), (path) => [path]);
  // A one-line row shows no files, and may have been found by nothing else.
  const needsFile = !lead && explained.length === 0 && hits(summary) === 0;
  const onlyIfMatched = [
    ...others.filter((decision) => !isExplained(decision)).map(decisionPoint),
    ...detailPoints(entry),
    ...files.slice(0, needsFile ? 1 : 0).map((text): Point => ({ kind: "detail", title: "", text })),
  ];
  const points = best(
    [
      ...explained,
      ...onlyIfMatched.filter(({ title, text }) => hits(title, text) > 0 && !repeats(title || text, summary)),
    ],
    ({ title, text }) => [title, text],
  );

  return {
    title: ownTitle ?? summary,
    lead,
    reason: excerpt(reason, mark),
    summary: ownTitle && summary,
    points: points
      .slice(0, POINTS)
      .map((point) => ({ ...point, title: excerpt(point.title, mark), text: excerpt(point.text, mark) })),
    more: Math.max(0, points.length - POINTS),
    files,
  };
}

/** Git lists dotfiles first, and they are seldom what a commit is about. */
function likelyFirst(files: string[], lead: Decision | undefined): string[] {
  const rank = (path: string): number =>
    lead?.files?.includes(path) ? 0 : /^\.|[._](test|spec)\./.test(path) ? 2 : 1;
  return files.toSorted((a, b) => rank(a) - rank(b));
}

function rejectedPoints({ rejected_alternatives }: Decision): Point[] {
  return rejected_alternatives.map(({ option, reason }) => ({
    kind: "rejected",
    title: option,
    text: reason,
  }));
}

function bugPoint(bug: Bug, summary: string, reason: string): Point {
  const text = bug.root_cause || bug.lesson;
  const title = repeats(bug.symptom, summary) ? "" : bug.symptom;
  return { kind: title || !bug.root_cause ? "bug" : "cause", title, text: reason.includes(text) ? "" : text };
}

function decisionPoint({ title, rationale, source }: Decision): Point {
  const kind = source === "comment" ? "comment" : "decision";
  // A title is often the start of its reason.
  const isStart = rationale.startsWith(title.replace(/(…|\.\.\.)$/, ""));
  return { kind, title: isStart ? "" : title, text: rationale };
}

function detailPoints({ decisions, bugs }: ContextEntry): Point[] {
  const texts = [
    ...decisions.flatMap((decision) => [
      ...decision.tradeoffs,
      ...decision.assumptions,
      ...decision.side_effects,
      decision.risk ?? "",
    ]),
    ...bugs.flatMap((bug) => [bug.fix, bug.root_cause && bug.lesson, isDiagnosed(bug) ? "" : bug.symptom]),
  ];
  return [...new Set(texts)].filter(Boolean).map((text) => ({ kind: "detail", title: "", text }));
}

/** The start of a long text, or the part around its first match. */
function excerpt(text: string, mark?: Highlighter): string {
  const [before, ...rest] = mark?.(text) ?? [];
  const offset = before && !before.match && rest.length > 0 ? before.text.length : 0;
  const from = offset > 2 * BEFORE_MATCH ? offset - BEFORE_MATCH : 0;
  const part = text.slice(from, from + EXCERPT);
  // Half a word or half a character is left out.
  const whole = from > 0 ? `…${part.replace(/^\w{0,20}\s|^[\uDC00-\uDFFF]/, "")}` : part;
  return from + EXCERPT < text.length ? `${whole.replace(/\s\w{0,20}$|[\uD800-\uDBFF]$/, "")}…` : whole;
}

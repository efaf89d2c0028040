import type { Bug, Decision } from "@whytrail/history";
import type { FoundEntry } from "../types.ts";
import type { CodeEntry } from "../why/types.ts";
import { describeRole } from "./code.ts";
import { escapeAsData } from "./frame.ts";
import { WEAK_MATCH } from "./lead.ts";
import { linkedCommit, shortSha } from "./names.ts";
import { describeConversation, isFromConversation } from "./origin.ts";
import { bugPoint, countHits, decisionPoint, type LabelledRow, type PrintablePoint } from "./points.ts";
import { fromRelevantSentence, isReasonRow } from "./relevant-part.ts";
import { estimateTokens, splitByTokens } from "./tokens.ts";

const ID_TOKENS = 30;
const LINE_TOKENS = 90;
const CUT = "…[cut]";

/** The text escaped for a model, and cut to this many tokens with a mark. */
export function clipToTokens(text: string, tokens: number): string {
  const data = escapeAsData(text);
  const [first = ""] = splitByTokens(data, tokens);
  return first === data ? data : first + CUT;
}

/** An id's end, since ids made at about the same time start alike. */
export const answerId = (id: string): string =>
  clipToTokens(/^[\da-f-]{36}$/i.test(id) ? id.slice(-12) : id, ID_TOKENS);

export function entryHeading(entry: FoundEntry & Pick<CodeEntry, "role">): string {
  const [by] = entry.replaced_by;
  const isPartly = entry.decisions.some((decision) => decision.status !== "active");
  const isDoubted = entry.decisions.some(({ needs_review }) => needs_review);
  const standing = isDoubted ? "NEEDS REVIEW: what is marked so may no longer hold" : "active";
  const active = isPartly ? `${standing}, except what is marked as no longer holding` : standing;
  const status = entry.status === "active" ? active : `${entry.status.toUpperCase()}, no longer holds`;
  const role = entry.role && entry.role !== "wrote" && `${describeRole(entry.role)} these lines`;
  const commit = (sha: string | undefined): string => (sha ? `commit ${escapeAsData(shortSha(sha))}` : "");
  const see = by && [`see ${answerId(by)}`, commit(linkedCommit(entry, by))].filter(Boolean).join(" of ");
  const day = escapeAsData(entry.created_at.slice(0, 10));
  const weak = entry.match === "weak" && WEAK_MATCH;
  const facts = [weak, commit(entry.git.commit_sha), status, role, see, day].filter(Boolean);
  return `Entry ${answerId(entry.context_id)} (${facts.join(", ")}): ${clipToTokens(entry.summary, 45)}`;
}

/** A decision or a bug as labelled rows, the first of which names it. */
export interface LabelledPoint extends PrintablePoint {
  label: string;
  /** The conversation that it is from. It goes before the title, since a short answer loses its last rows. */
  mark?: string;
}

function labelled(label: string, finding: Decision | Bug, point: PrintablePoint): LabelledPoint {
  if (!isFromConversation(finding)) return { ...point, label };
  const mark = `(${finding.source === "conversation" ? "quoted from" : "from"} ${describeConversation(finding)})`;
  return { ...point, label, mark, rows: point.rows.filter(([name]) => name !== "From") };
}

/** Decisions, then bugs, then facts. */
export function labelledPoints({ decisions, bugs, summary, status }: FoundEntry): LabelledPoint[] {
  return [
    ...decisions.map((decision) => {
      const point = decisionPoint(decision, summary, status);
      return labelled(
        point.isFact
          ? "Fact"
          : point.retired
            ? "No longer holds"
            : point.needsReview
              ? "May no longer hold"
              : "Decision",
        decision,
        point,
      );
    }),
    ...bugs.map((bug) => labelled("Problem", bug, bugPoint(bug, summary))),
  ].sort((a, b) => Number(a.isFact) - Number(b.isFact));
}

export function pointRows({ label, mark, title, rows }: LabelledPoint): LabelledRow[] {
  return [
    [`- ${label}`, mark ? `${mark} ${title}` : title],
    ...rows.map(([name, text]): LabelledRow => [`  ${name}`, text]),
  ];
}

const isInformative = ({ isNews, isFact }: LabelledPoint): boolean => isNews && !isFact;
const rejects = ({ rows }: LabelledPoint): boolean => rows.some(([name]) => name === "Rejected");

const rejectsWithReason = ({ rationale, rejected_alternatives }: Decision): boolean =>
  rejected_alternatives.some(({ reason }) => reason || rationale);

/**
 * How useful an entry is to an agent, best first: 0 rejects an option with a reason, 1 has another decision, 2 has
 * only bugs, 3 no longer holds, 4 gives no reason.
 */
export function usefulnessRank(entry: FoundEntry): number {
  const topics = labelledPoints(entry).filter(isInformative);
  if (topics.length === 0) return 4;
  const standing = topics.filter(({ retired }) => !retired);
  if (entry.status !== "active" || standing.length === 0) return 3;
  if (entry.decisions.some((one) => one.status === "active" && !one.needs_review && rejectsWithReason(one)))
    return 0;
  return standing.some(({ label }) => label !== "Problem") ? 1 : 2;
}

/** All that an entry says, uncut. */
export function wholeEntry(entry: FoundEntry): string {
  const rows = labelledPoints(entry).flatMap(pointRows);
  const files: LabelledRow[] =
    entry.changes.files.length > 0 ? [["- Files", entry.changes.files.slice(0, 50).join(", ")]] : [];
  return [
    entryHeading(entry),
    ...[...rows, ...files].map(([label, text]) => `${label}: ${escapeAsData(text)}`),
  ].join("\n");
}

/** An entry in at most this many tokens, with what the query found and what was rejected first. */
export function briefEntry(entry: FoundEntry, tokens: number, query = ""): string {
  const topics = labelledPoints(entry)
    .map((topic) => ({ ...topic, hits: countHits(topic, query) }))
    .filter(({ isNews, isBareFact, hits }) => isNews && (!isBareFact || hits > 0))
    .sort(
      (a, b) =>
        Number(a.isFact) - Number(b.isFact) ||
        Number(Boolean(a.retired)) - Number(Boolean(b.retired)) ||
        b.hits - a.hits ||
        Number(rejects(b)) - Number(rejects(a)),
    );
  const first = entryHeading(entry) + (topics.some(isInformative) ? "" : " (no reason recorded)");
  const rows = topics.flatMap(pointRows);
  return [first, ...rowsThatFit(rows, tokens - estimateTokens(`${first}\n`), query)].join("\n");
}

/** The first rows as lines, in at most this many tokens. A long one keeps the part that the query found. */
export function rowsThatFit(rows: readonly LabelledRow[], tokens: number, query: string): string[] {
  const more = (lines: number): string => `  …[${lines} more ${lines === 1 ? "line" : "lines"}]`;
  const lines: string[] = [];
  let left = tokens - estimateTokens(more(rows.length));
  // In a small budget, a long title and reason must leave room for the rejected option after them.
  const lineTokens = Math.min(LINE_TOKENS, Math.floor(left / Math.min(rows.length, 3)) - 15);
  for (const [at, [label, text]] of rows.entries()) {
    const [opening = ""] = splitByTokens(text, lineTokens);
    const kept = isReasonRow(label) ? fromRelevantSentence(text, query, opening.length) : text;
    const line = `${label}: ${clipToTokens(kept, lineTokens)}`;
    left -= estimateTokens(`${line}\n`);
    if (left < 0) return [...lines, more(rows.length - at)];
    lines.push(line);
  }
  return lines;
}

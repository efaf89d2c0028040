import { type Bug, type ContextEntry, type Decision, hasCause, hasReason } from "@whytrail/history";
import type { FoundDecision, FoundEntry } from "@whytrail/search";
import { alreadySays, asQuoted } from "@whytrail/search/answer";
import type { Provenance } from "../components/entry/reason-source.tsx";
import type { Highlighter } from "../components/ui/text.tsx";
import { BOOKKEEPING } from "./files/bookkeeping.ts";
import { canBeHeadline, entrySummary, isDiagnosed } from "./headline.ts";
import { preview, runOn } from "./preview.ts";
import { endedAlone } from "./standing.ts";

export interface CardLine {
  kind: "rejected" | "bug" | "cause" | "decision" | "quote" | "fact" | "detail";
  title: string;
  text: string;
  /** Set when this line is from another place than the card names. */
  from?: Provenance;
  source?: Provenance["source"];
}

/** As much of an entry as a card has room for. */
export interface CardContent {
  title: string;
  lead: Decision | undefined;
  reason: string;
  /** Where the reason is from. Undefined when the entry gives none. */
  from: Provenance | undefined;
  /** The commit's first line, unless the title says the same. */
  summary: string | undefined;
  points: CardLine[];
  more: number;
  files: string[];
}

const POINTS = 3;
const EXCERPT = 280;
const BEFORE_MATCH = 70;

/** What matches the search comes first, so that a result shows why it was found. */
export function buildCard(whole: FoundEntry, mark?: Highlighter): CardContent {
  // Beside decisions that hold, the reason and the rejections of one that has ended would seem to hold too.
  const entry = { ...whole, decisions: whole.decisions.filter((decision) => !endedAlone(whole, decision)) };
  const hits = (...texts: string[]): number =>
    new Set(mark?.(texts.join("\n")).flatMap(({ text, match }) => (match ? text.toLowerCase() : []))).size;
  const best = <T>(items: T[], texts: (item: T) => string[]): T[] =>
    items
      .map((item) => ({ item, score: hits(...texts(item)) }))
      .sort((a, b) => b.score - a.score)
      .map(({ item }) => item);

  const headlines = entry.decisions.filter(canBeHeadline);
  const [lead] = best(
    headlines.toSorted((a, b) => urgency(b) - urgency(a)),
    ({ title, rationale }) => [title, rationale],
  );
  // The card links to the pull request, so its number is not said twice.
  const summary = withoutEnd(entrySummary(entry), ` (#${entry.pull_request?.number})`);
  const ownTitle = lead && !alreadySays(entrySummary(entry), lead.title) ? lead.title : undefined;
  const reason = lead?.rationale ?? "";

  const main = lead ?? entry.bugs.find(hasCause) ?? entry.decisions.find(hasReason);
  const from = (finding: Decision | Bug, line: CardLine): CardLine => ({
    ...line,
    source: finding.source,
    ...(!(main && isSamePlace(finding, main)) && { from: finding }),
  });

  const others = entry.decisions.filter((decision) => decision !== lead);
  const reasoned = others.filter(({ rationale }) => rationale);
  const reasonLine = (decision: Decision): CardLine => from(decision, decisionLine(decision, summary));
  // A quote is never the card's title, so where no decision leads, it comes before the options that it rejects.
  const opening = lead ? [] : reasoned.filter(({ source }) => source === "conversation").slice(0, 1);
  const explained = [
    ...opening.map(reasonLine),
    ...entry.decisions.flatMap((decision) => rejectedLines(decision).map((line) => from(decision, line))),
    ...entry.bugs
      .filter(isDiagnosed)
      .map((bug) => from(bug, bugLine(bug, entrySummary(entry), reason)))
      .filter(({ title, text }) => title || text),
    ...reasoned.filter((decision) => !opening.includes(decision)).map(reasonLine),
  ];
  const files = best(likelyFirst(entry.changes.files, lead), (path) => [path]);
  // A one-line row shows no files, and may have been found by nothing else.
  const needsFile = !lead && explained.length === 0 && hits(summary) === 0;
  const onlyIfMatched = [
    ...others.filter((decision) => !decision.rationale).map((decision) => decisionLine(decision, summary)),
    ...detailLines(entry),
    ...files.slice(0, needsFile ? 1 : 0).map((text): CardLine => ({ kind: "detail", title: "", text })),
  ];
  const points = best(
    [
      ...explained,
      ...onlyIfMatched.filter(
        ({ title, text }) => hits(title, text) > 0 && !alreadySays(entrySummary(entry), title || text),
      ),
    ],
    ({ title, text }) => [title, text],
  );

  return {
    title: ownTitle ?? summary,
    lead,
    reason: excerpt(reason, mark),
    from: main,
    summary: ownTitle && summary,
    points: points.slice(0, POINTS).map((point) => ({
      ...point,
      title: excerpt(point.title, mark),
      text: asQuoted(point, excerpt(point.text, mark)),
    })),
    more: Math.max(0, points.length - POINTS),
    files,
  };
}

/** One that needs review leads, since the card's badge stands beside its title. */
const urgency = (decision: FoundDecision): number =>
  decision.needs_review ? 2 : Number(hasReason(decision));

function isSamePlace(one: Provenance, other: Provenance): boolean {
  return (
    one.source === other.source &&
    one.quoted_from?.path === other.quoted_from?.path &&
    one.conversation?.id === other.conversation?.id
  );
}

function withoutEnd(text: string, end: string): string {
  return text.endsWith(end) ? text.slice(0, -end.length) : text;
}

/** Git lists dotfiles and change logs first, and they are seldom what a commit is about. */
function likelyFirst(files: string[], lead: Decision | undefined): string[] {
  const rank = (path: string): number =>
    BOOKKEEPING.test(path) ? 3 : lead?.files?.includes(path) ? 0 : /^\.|[._](test|spec)\./.test(path) ? 2 : 1;
  return files.toSorted((a, b) => rank(a) - rank(b));
}

function rejectedLines({ rejected_alternatives }: Decision): CardLine[] {
  return rejected_alternatives.map(({ option, reason }) => ({
    kind: "rejected",
    title: option,
    text: reason,
  }));
}

function bugLine(bug: Bug, summary: string, reason: string): CardLine {
  const text = bug.root_cause || bug.lesson;
  const title = alreadySays(summary, bug.symptom) ? "" : bug.symptom;
  // A reason keeps its line breaks, and a cause taken from it does not.
  const isSaid = reason.replace(/\s+/g, " ").includes(text.replace(/\s+/g, " "));
  return { kind: title || !bug.root_cause ? "bug" : "cause", title, text: isSaid ? "" : text };
}

function decisionLine(decision: Decision, summary: string): CardLine {
  const { title, rationale, source } = decision;
  const isQuote = source === "comment" || source === "conversation";
  const kind = !hasReason(decision) ? "fact" : isQuote ? "quote" : "decision";
  // A title is often the start of its reason.
  const isStart = rationale.startsWith(title.replace(/(…|\.\.\.)$/, ""));
  return { kind, title: isStart || (rationale && alreadySays(summary, title)) ? "" : title, text: rationale };
}

function detailLines({ decisions, bugs }: ContextEntry): CardLine[] {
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
function excerpt(written: string, mark?: Highlighter): string {
  const matches = (text: string) => mark?.(text).some(({ match }) => match);
  const short = preview(written);
  // A result shows why it was found, even if that is in a checklist.
  const text = !matches(short) && matches(written) ? runOn(written) : short;
  const [before, ...rest] = mark?.(text) ?? [];
  const offset = before && !before.match && rest.length > 0 ? before.text.length : 0;
  const from = offset > 2 * BEFORE_MATCH ? offset - BEFORE_MATCH : 0;
  const part = text.slice(from, from + EXCERPT);
  // Half a word or half a character is left out.
  const whole = from > 0 ? `…${part.replace(/^\w{0,20}\s|^[\uDC00-\uDFFF]/, "")}` : part;
  return from + EXCERPT < text.length ? `${whole.replace(/\s\w{0,20}$|[\uD800-\uDBFF]$/, "")}…` : whole;
}

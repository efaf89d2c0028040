import type { FoundEntry } from "@whytrail/search";
import {
  countMatches,
  entryNames,
  fromRelevantSentence,
  isReasonRow,
  type LabelledRow,
  linkedCommit,
  orderedPoints,
  type PrintablePoint,
  WEAK_MATCH,
  wrap,
} from "@whytrail/search/answer";
import { excerpt } from "@whytrail/system/wording";
import { count, paint, printable } from "../output.ts";

const LABEL_WIDTH = 12;
const MAX_COLUMNS = 110;
const MAX_CHARACTERS = 600;
const MAX_POINTS = 4;
const MAX_FACTS = 3;
const MAX_FILES = 4;

/** Entries for a terminal. One that gives a reason leads with it; one that gives none takes a line. Facts go below. */
export function* formatEntries(entries: FoundEntry[], query = ""): Generator<string> {
  let wasCard: boolean | undefined;
  for (const [at, entry] of entries.entries()) {
    const all = orderedPoints(entry, query);
    const points = all.filter(({ isFact }) => !isFact);
    const facts = formatFacts(all.filter(({ isFact }) => isFact));
    const isCard = points.length > 0;
    if (wasCard !== undefined && (wasCard || isCard)) yield "";
    const sha = entry.git.commit_sha;
    const isTogether = sha && sha === entries[at - 1]?.git.commit_sha;
    const line = formatEntryLine(entry) + (isTogether ? paint("dim", "  (in the same commit)") : "");
    const lines = isCard
      ? [...formatPoints(entry, points, query), ...facts, ...formatRest(entry, query), `  ${line}`]
      : [line, ...facts];
    yield (weakMark(entry) && paint("yellow", weakMark(entry))) + lines.join("\n");
    wasCard = isCard;
  }
}

const weakMark = ({ match }: FoundEntry): string => (match === "weak" ? `[${WEAK_MATCH}] ` : "");

function formatPoints(entry: FoundEntry, points: PrintablePoint[], query: string): string[] {
  const lines = points
    .slice(0, MAX_POINTS)
    .flatMap(({ title, rows }, nth) => [
      ...fitToTerminal(title || entry.summary, nth === 0 ? weakMark(entry).length : 0).map((line, at, all) =>
        at === 0 || all.length <= 2 ? paint("bold", line) : line,
      ),
      ...rows.flatMap((row) => formatRow(row, query)),
    ]);
  if (points.length > MAX_POINTS)
    lines.push(paint("dim", `  and ${points.length - MAX_POINTS} more, in --json`));
  return lines;
}

function formatFacts(facts: PrintablePoint[]): string[] {
  const rows = facts
    .slice(0, MAX_FACTS)
    .flatMap(({ title, rows }): LabelledRow[] => [["Fact", title], ...rows]);
  const more = facts.length - MAX_FACTS;
  return [
    ...rows.flatMap((row) => formatRow(row)),
    ...(more > 0 ? [paint("dim", `  and ${count(more, "more fact")}, in --json`)] : []),
  ];
}

function formatRest(entry: FoundEntry, query: string): string[] {
  const lines: string[] = [];
  const { files, file_count = files.length } = entry.changes;
  const named = files.length > MAX_FILES ? files.filter((file) => countMatches(file, query) > 0) : [];
  const shown = [...new Set([...named, ...files])].slice(0, MAX_FILES);
  const more = file_count > shown.length ? ` and ${count(file_count - shown.length, "other")}` : "";
  if (typeof entry.extras?.risk === "string") lines.push(...formatRow(["Risk", entry.extras.risk]));
  if (shown.length > 0) lines.push(...formatRow(["Files", shown.join(", ") + more]));
  return lines;
}

export function formatRow([label, text]: LabelledRow, query = ""): string[] {
  return fitToTerminal(text, LABEL_WIDTH + 1, isReasonRow(label) ? query : "").map(
    (line, at) => `${paint("dim", (at === 0 ? `  ${label}` : "").padEnd(LABEL_WIDTH))} ${line}`,
  );
}

/** Lines are broken only for a terminal, so that `grep` sees each text whole. A cut keeps what `query` found. */
export function fitToTerminal(text: string, indent: number, query = ""): string[] {
  const plain = flatten(text);
  if (!process.stdout.isTTY) return [plain];
  const short = excerpt(fromRelevantSentence(plain, query, MAX_CHARACTERS), MAX_CHARACTERS);
  return wrap(short, Math.max(Math.min(process.stdout.columns || 80, MAX_COLUMNS) - indent - 1, 20));
}

function flatten(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** An entry by its commit and its id, in running text. */
export const nameEntry = (id: string, sha: string | undefined): string => entryNames(id, sha).join(" / ");

export function formatEntryLine(entry: FoundEntry): string {
  const { status, replaced_by, squashed_into, pull_request, summary } = entry;
  const [name = "", ownId] = entryNames(entry.context_id, entry.git.commit_sha);
  const nameLinked = (id: string): string => nameEntry(id, linkedCommit(entry, id));
  const refs = entry.git.trailers["Context-Refs"]?.split(", ").length;
  const number = pull_request && `#${pull_request.number}`;
  const notes = [
    entry.author?.name,
    number && !summary.includes(number) && number,
    ownId,
    entry.origin === "pending" && "pending",
    refs && `squashes ${count(refs, "entry", "entries")}`,
    squashed_into && `squashed into ${nameLinked(squashed_into)}`,
  ].filter(Boolean);
  const by = replaced_by.length > 0 ? ` by ${replaced_by.map(nameLinked).join(", ")}` : "";
  return [
    paint("cyan", flatten(name)),
    paint("dim", entry.created_at.slice(0, 10) || "no date   "),
    flatten(summary),
    status !== "active" && paint("yellow", flatten(`[${status}${by}]`)),
    notes.length > 0 && paint("dim", flatten(`(${notes.join(", ")})`)),
  ]
    .filter(Boolean)
    .join("  ");
}

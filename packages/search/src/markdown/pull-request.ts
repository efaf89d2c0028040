import type { Conflict } from "@whytrail/check";
import type { Bug, Decision } from "@whytrail/history";
import { counted, excerpt } from "@whytrail/system/wording";
import { conflictAction, conflictRef, distinctConflicts } from "../answer/conflicts.ts";
import { bugPoint, decisionPoint, type LabelledRow, type PrintablePoint } from "../answer/points.ts";
import type { FoundEntry } from "../types.ts";
import { describeRanges } from "../why/ranges.ts";
import type { BranchExplanation, CodeEntry } from "../why/types.ts";
import { markdownText } from "./text.ts";

/** A workflow finds its own comment by this first line. */
const MARKER = "<!-- whytrail -->";

// GitHub takes 65,536 characters. Bytes are never fewer, and the rest is room for headings.
const MAX_BYTES = 60_000;
const KEPT_FOR_EARLIER = 20_000;
const MOST_FOR_CONFLICTS = 20_000;
const MAX_TEXT = 1000;
const LONGEST_BOLD = 140;
const MAX_ROWS = 12;
const MAX_PLACES = 3;

/** Empty when neither the branch nor the lines that it changes have anything to tell. */
export function pullRequestMarkdown(
  { own, earlier, untraced }: BranchExplanation,
  conflicts: readonly Conflict[] = [],
): string {
  const lead = section(
    "Conflicts with recorded decisions",
    distinctConflicts(conflicts).map(conflictItem),
    MOST_FOR_CONFLICTS,
  );
  const room = MAX_BYTES - Buffer.byteLength(lead);
  const before = earlier.flatMap((entry) => items(entry, decided(entry), placesOf(entry)));
  const reserved = Math.min(Buffer.byteLength(before.join("\n")) + 1, KEPT_FOR_EARLIER);
  const activeFirst = own.toSorted((a, b) => Number(a.status !== "active") - Number(b.status !== "active"));
  const first = section(
    "Decisions in this branch",
    activeFirst.flatMap((entry) => items(entry, decided(entry), "")),
    room - reserved,
  );
  const second = section(
    "Earlier decisions on the lines it changes",
    before,
    room - Buffer.byteLength(first),
  );
  const facts = section(
    "Facts noted in this branch, with no reason",
    activeFirst.flatMap((entry) =>
      items(
        entry,
        pointsWorthTelling(entry).filter(({ isFact }) => isFact),
        "",
      ),
    ),
    room - Buffer.byteLength(first + second),
  );
  if (!lead && !first && !second && !facts) return "";
  const gap =
    untraced > 0 ? `Earlier decisions may be missing for ${counted(untraced, "changed file")}.` : "";
  return [MARKER, lead, first, second, facts, gap].filter(Boolean).join("\n\n");
}

const text = (value: string): string => markdownText(excerpt(value, MAX_TEXT));

function conflictItem(conflict: Conflict): string {
  const { path, line, decision, reason, commit } = conflict;
  return [
    `- **${text(conflictAction(conflict))}** · ${text(`${path}, line ${line}`)}`,
    `  - Line: ${text(conflict.text)}`,
    `  - Decision: ${text(decision)}${commit ? ` · ${text(commit.slice(0, 8))}` : ""}`,
    ...(reason ? [`  - Why: ${text(reason)}`] : []),
    `  - If this is meant: \`whytrail supersede ${conflictRef(conflict)} "NEW DECISION, because REASON"\``,
  ].join("\n");
}

function section(title: string, all: string[], room: number): string {
  if (all.length === 0) return "";
  let left = room;
  const shown = all.filter((item) => {
    const size = Buffer.byteLength(item) + 1;
    if (size > left) return false;
    left -= size;
    return true;
  });
  const rest =
    shown.length < all.length
      ? `\n\n${counted(all.length - shown.length, "more", "more")} did not fit here.`
      : "";
  return `### ${title}\n\n${shown.join("\n")}${rest}`;
}

/** What only restates a subject line or a diff is already on the pull request's page. */
function pointsWorthTelling({ decisions, bugs, summary, status }: FoundEntry): PrintablePoint[] {
  const isTold = ({ source }: Decision | Bug, { rows, isNews }: PrintablePoint): boolean =>
    source === "diff"
      ? false
      : source === "message"
        ? rows.some(([label]) => label !== "Ref")
        : isNews || source === "note";
  return [
    ...decisions.map((decision) => [decision, decisionPoint(decision, summary, status)] as const),
    ...bugs.map((bug) => [bug, bugPoint(bug, summary)] as const),
  ].flatMap(([finding, point]) => (isTold(finding, point) ? point : []));
}

const decided = (entry: FoundEntry): PrintablePoint[] =>
  pointsWorthTelling(entry).filter(({ isFact }) => !isFact);

function items(entry: FoundEntry, points: PrintablePoint[], places: string): string[] {
  // A code comment is a title of several sentences.
  const heading = (title: string): string => (title.length > LONGEST_BOLD ? title : `**${title}**`);
  const origin = [entry.git.commit_sha?.slice(0, 8), places && entry.created_at.slice(0, 10)]
    .filter(Boolean)
    .join(", ");
  const mark = entry.status === "active" ? "" : ` (${entry.status})`;
  const line = ([label, value]: LabelledRow): string => `  - ${label}: ${text(value)}`;
  return points.map(({ title, rows }) => {
    const said = rows.filter(([label]) => label !== "From");
    return [
      `- ${heading(text(title || entry.summary) || "(no title)")}${mark}${origin && ` · ${text(origin)}`}`,
      ...said.slice(0, MAX_ROWS).map(line),
      ...(said.length > MAX_ROWS ? [`  - and ${said.length - MAX_ROWS} more`] : []),
      ...rows.filter((row) => !said.includes(row)).map(line),
      ...(places ? [`  - Behind: ${text(places)}`] : []),
    ].join("\n");
  });
}

function placesOf({ lines }: CodeEntry): string {
  const paths = [...new Set(lines.map(({ path }) => path))];
  const named = paths
    .slice(0, MAX_PLACES)
    .map((path) => `${path}, ${describeRanges(lines.filter((range) => range.path === path))}`);
  return (
    named.join("; ") +
    (paths.length > MAX_PLACES ? `; and ${counted(paths.length - MAX_PLACES, "more file")}` : "")
  );
}

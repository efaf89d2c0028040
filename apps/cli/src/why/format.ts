import {
  type CodeComment,
  type CodeEntry,
  describeRanges,
  type Explanation,
  type FoundEntry,
} from "@whytrail/search";
import {
  commentsToShow,
  describeComment,
  describeRole,
  onlyCarried,
  pointsToShow,
} from "@whytrail/search/answer";
import { fitToTerminal, formatEntryLine, formatRow, nameEntry } from "../entries/format.ts";
import { paint, printable } from "../output.ts";

interface Options {
  showLines?: boolean;
  /** Entries as they were printed for earlier frames. */
  seen?: ReadonlyMap<string, CodeEntry>;
}

export function formatExplanation(explanation: Explanation, place: string, options: Options): string {
  const { entries, explained, replacements, remarks } = explanation;
  const comments = commentsToShow(explanation.comments, entries);
  // Once the lines' own reason is known, the reason for moving them is left to `--json`.
  const told = (some: CodeEntry[]): string[][] =>
    some.map((entry) =>
      block(
        explained && onlyCarried(entry) ? { ...entry, decisions: [], bugs: [] } : entry,
        replacements,
        options,
      ),
    );
  const reasons = entries.filter((entry) => !onlyCarried(entry) && pointsToShow(entry, "").length > 0);
  const blocks = [
    ...told(reasons),
    ...comments.map(quote),
    ...told(entries.filter((entry) => !reasons.includes(entry))),
  ];
  const body = blocks
    .map(
      (lines, at) =>
        (at > 0 && (lines.length > 1 || blocks[at - 1]?.length !== 1) ? "\n" : "") + lines.join("\n"),
    )
    .join("\n");
  const verdict = explained ? "" : printable(`No reason was recorded for ${place}.`);
  const notes = remarks.map((remark) => paint("dim", remark)).join("\n");
  return [[verdict, body].filter(Boolean).join("\n"), notes].filter(Boolean).join(body ? "\n\n" : "\n");
}

function quote(comment: CodeComment): string[] {
  return [
    ...fitToTerminal(`“${comment.text}”`, 0).map((line) =>
      comment.gives_reason ? paint("bold", line) : line,
    ),
    ...formatRow(["From", `the code's own words: ${describeComment(comment)}`]),
  ];
}

function block(entry: CodeEntry, replacements: FoundEntry[], { showLines, seen }: Options): string[] {
  const points = pointsToShow(entry, "");
  const earlier = seen?.get(entry.context_id);
  const told = new Set(earlier && pointsToShow(earlier, "").map(({ title }) => title));
  if (points.length > 0 && points.every(({ title }) => told.has(title))) {
    return [`${formatEntryLine(entry)}  ${paint("dim", "(as above)")}`];
  }
  const isPlainWriter = (entry.role ?? "wrote") === "wrote";
  const isWorthSaying = entry.lines.length > 0 && (showLines || !isPlainWriter);
  const where = isWorthSaying ? `${describeRole(entry.role)} ${describeRanges(entry.lines)}` : "";
  const replaced = replacements.filter(({ context_id }) => entry.replaced_by.includes(context_id));
  if (points.length + replaced.length === 0)
    return [formatEntryLine(entry) + (where && `  ${paint("dim", where)}`)];
  // The mark leads, so that nobody acts on a decision before reading that it no longer holds.
  const mark = entry.status === "active" ? "" : `[${entry.status}] `;
  // One plain replacement is told once, with its reason. Otherwise each decision names its own.
  const isToldBelow = replaced.length === 1 && replaced.every((other) => pointsToShow(other, "").length <= 1);
  return [
    ...points.flatMap(({ title, rows, retired, needsReview }) => [
      ...fitToTerminal((retired ? "" : mark) + (title || entry.summary), 0).map((line) =>
        paint(mark || needsReview ? "yellow" : "bold", line),
      ),
      ...rows.filter(([label]) => label !== "Now" || !isToldBelow).flatMap((row) => formatRow(row)),
    ]),
    ...(where ? formatRow(["Commit", where]) : []),
    `${points.length > 0 ? "  " : ""}${formatEntryLine(entry)}`,
    ...(isToldBelow || !points.some(({ rows }) => rows.some(([label]) => label === "Now"))
      ? replaced
      : []
    ).flatMap((other) => formatRow(["Now", describeReplacement(other)])),
  ];
}

function describeReplacement(entry: FoundEntry): string {
  const [lead] = pointsToShow(entry, "");
  const reason = lead?.rows.find(([label]) => label === "Why" || label === "Cause")?.[1];
  // Quotation marks alone do not say whose words they are.
  const from = reason?.startsWith("“") && lead?.rows.find(([label]) => label === "From")?.[1];
  const status = entry.status === "active" ? "" : `, itself ${entry.status}`;
  return `${lead?.title || entry.summary}${reason ? `: ${reason}` : ""} (${nameEntry(entry.context_id, entry.git.commit_sha)}${from ? `, from ${from}` : ""}${status})`;
}

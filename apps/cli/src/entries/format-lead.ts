import { type LabelledRow, type Lead, trailRows } from "@whytrail/search/answer";
import { paint } from "../output.ts";
import { fitToTerminal, formatEntryLine, formatRow } from "./format.ts";

/** A question's best match for a terminal: the quote, what it is about, whether it holds, and what replaced it. */
export function formatLead(lead: Lead, query: string): string {
  const { entry, heading, sentence, about, rows, status, trail } = lead;
  const format = (some: LabelledRow[]): string[] => some.flatMap((row) => formatRow(row, query));
  return [
    ...fitToTerminal(`${heading}:`, 0).map((line) => paint("dim", line)),
    ...fitToTerminal(`“${sentence}”`, 0).map((line) => paint("bold", line)),
    ...format([about, ...rows]),
    `  ${formatEntryLine(entry)}`,
    ...format([["Status", status], ...trailRows(trail)]),
  ].join("\n");
}

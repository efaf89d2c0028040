import { parseQuery } from "../text/parse-query.ts";
import type { FoundEntry } from "../types.ts";
import { briefEntry, clipToTokens, entryHeading, rowsThatFit } from "./entry.ts";
import { type AnswerFrame, frameTokens, itemsThatFit, renderAnswer } from "./frame.ts";
import { type Lead, trailRows } from "./lead.ts";
import { byUsefulness, MAX_ENTRY_TOKENS } from "./list.ts";
import { type LabelledRow, orderedPoints } from "./points.ts";
import { estimateTokens } from "./tokens.ts";

const MAX_LEAD_TOKENS = 800;
const QUOTE_SHARE = 0.2;

/**
 * For a model: as many of a search's results as fit, with a question's best match as a quote. They stay best first,
 * except in a look-up where all match well: there the decisions that still hold lead.
 */
export function searchAnswer(
  frame: AnswerFrame,
  { entries, lead, query }: { entries: readonly FoundEntry[]; lead: Lead | undefined; query: string },
  budget: number,
): string {
  const room = budget - frameTokens(frame, 1) - 1;
  const block = (entry: FoundEntry): string =>
    entry === lead?.entry
      ? leadBlock(lead, Math.min(MAX_LEAD_TOKENS, room), query)
      : briefEntry(entry, Math.min(MAX_ENTRY_TOKENS, room), query);
  const shown = itemsThatFit(frame, entries, budget, block);
  const isLookUp = !parseQuery(query).isQuestion && shown.every(({ match }) => match !== "weak");
  return renderAnswer(frame, (isLookUp ? shown.sort(byUsefulness) : shown).map(block));
}

function leadBlock(lead: Lead, tokens: number, query: string): string {
  const { entry, heading, sentence, about, rows, status, trail, rest } = lead;
  const quote = `${clipToTokens(heading, 40)}: “${clipToTokens(sentence, Math.floor(tokens * QUOTE_SHARE))}”`;
  const first = `${quote}\n${entryHeading(entry)}`;
  const indented = (some: LabelledRow[]): LabelledRow[] => some.map(([label, text]) => [`  ${label}`, text]);
  const others = orderedPoints(rest, query)
    .filter(({ isFact }) => !isFact)
    .flatMap(({ title, rows }): LabelledRow[] => [["- Also", title], ...indented(rows)]);
  // Whether it holds goes before its details, since a short answer loses its last rows.
  const own = indented([["Status", status], about, ...trailRows(trail), ...rows]);
  return [first, ...rowsThatFit([...own, ...others], tokens - estimateTokens(`${first}\n`), query)].join(
    "\n",
  );
}

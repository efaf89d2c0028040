import type { NoteInput } from "@whytrail/history/notes";
import { oneLine } from "@whytrail/history/wording";
import * as z from "zod/mini";

const TITLE_LENGTH = 160;
const TEXT_LENGTH = 2000;
const MAX_ITEMS = 20;

const said = z.string().check(z.trim(), z.minLength(1));
const list = <T extends z.ZodMiniType>(item: T) =>
  z._default(z.array(item).check(z.maxLength(MAX_ITEMS)), []);

/** What a debate, a plan, a review or a diagnosis ends in. */
export const runDecisionSchema = z.object({
  title: said,
  reason: said,
  rejected: list(z.object({ option: said, why: said })),
  tradeoffs: list(said),
  /** Those that are still open. */
  risks: list(said),
});

export type RunDecision = z.infer<typeof runDecisionSchema>;

export const DECISION_GUIDE =
  "A decision is kept for people who will not see this exchange. `title` says what was chosen in the end, in one line. `reason` says why. `rejected` has each option that was considered and dropped, with why. `tradeoffs` are the costs that were accepted, and `risks` those still open. Write plain text without Markdown, and invent nothing: leave a list empty rather than fill it.";

/** Entries are shown as plain text, where a model's emphasis and headings would be noise. */
export function plain(text: string, length = TEXT_LENGTH): string {
  const unmarked = text
    .replace(/(?<![\w*])\*\*(?=\S)([^*\n]+)\*\*(?![\w*/])/g, "$1")
    .replace(/^#{1,6} /gm, "");
  return oneLine(unmarked, length);
}

export function decisionNote(decision: RunDecision, files?: readonly string[]): NoteInput {
  return {
    decision: plain(decision.title, TITLE_LENGTH),
    reason: plain(decision.reason),
    // In a note a bar ends the option.
    rejected: decision.rejected.map(
      ({ option, why }) => `${plain(option).replaceAll("|", "/")} | ${plain(why)}`,
    ),
    tradeoffs: decision.tradeoffs.map((tradeoff) => plain(tradeoff)),
    risk: decision.risks.map((risk) => plain(risk)).join("\n") || undefined,
    files,
  };
}

import type { NoteInput } from "@whytrail/capture";
import { oneLine } from "@whytrail/system/wording";
import * as z from "zod/mini";
import { markdownLine } from "../markdown.ts";

const TITLE_LENGTH = 160;
const TEXT_LENGTH = 2000;
const MAX_ITEMS = 20;

const nonEmptyText = z.string().check(z.trim(), z.minLength(1));
const list = <T extends z.ZodMiniType>(item: T) =>
  z._default(z.array(item).check(z.maxLength(MAX_ITEMS)), []);

/** What a debate, a plan, a review or a diagnosis ends in. */
export const runDecisionSchema = z.object({
  title: nonEmptyText,
  reason: nonEmptyText,
  rejected: list(z.object({ option: nonEmptyText, why: nonEmptyText })),
  tradeoffs: list(nonEmptyText),
  /** Those that are still open. */
  risks: list(nonEmptyText),
});

export type RunDecision = z.infer<typeof runDecisionSchema>;

export const DECISION_GUIDE =
  "A decision is kept for people who will not see this exchange. `title` says what was chosen in the end, in one line. `reason` says why. `rejected` has each option that was considered and dropped, with why. `tradeoffs` are the costs that were accepted, and `risks` those still open. Write plain text without Markdown, and invent nothing: leave a list empty rather than fill it.";

/** Entries are shown as plain text, where a model's emphasis and headings would be noise. */
export function stripMarkdown(text: string, length = TEXT_LENGTH): string {
  const unmarked = text
    .replace(/(?<![\w*])\*\*(?=\S)([^*\n]+)\*\*(?![\w*/])/g, "$1")
    .replace(/^#{1,6} /gm, "");
  return oneLine(unmarked, length);
}

export function decisionNote(decision: RunDecision, files?: readonly string[]): NoteInput {
  return {
    decision: stripMarkdown(decision.title, TITLE_LENGTH),
    reason: stripMarkdown(decision.reason),
    // In a note a bar ends the option.
    rejected: decision.rejected.map(
      ({ option, why }) => `${stripMarkdown(option).replaceAll("|", "/")} | ${stripMarkdown(why)}`,
    ),
    tradeoffs: decision.tradeoffs.map((tradeoff) => stripMarkdown(tradeoff)),
    risk: decision.risks.map((risk) => stripMarkdown(risk)).join("\n") || undefined,
    files,
  };
}

/** A decision as labelled lines, the way a plan lists it. */
export const decisionLines = ({ title, reason, rejected, tradeoffs, risks }: RunDecision): string =>
  [
    `- Decision: ${title}`,
    `- Reason: ${reason}`,
    ...rejected.map(({ option, why }) => `- Rejected: ${option} | ${why}`),
    ...tradeoffs.map((tradeoff) => `- Tradeoff: ${tradeoff}`),
    ...risks.map((risk) => `- Risk: ${risk}`),
  ]
    .map(markdownLine)
    .join("\n  ");

/** Reads "the option | why not". Undefined when either half is missing. */
export function readRejected(text: string): RunDecision["rejected"][number] | undefined {
  const bar = text.includes(" | ") ? text.indexOf(" | ") + 1 : text.search(/[|｜]/);
  const [option, why] = [text.slice(0, Math.max(bar, 0)).trim(), text.slice(bar + 1).trim()];
  return option && why ? { option, why } : undefined;
}

export const REJECTED_FORM = 'Write a rejected option as "Rejected: the option | why not".';

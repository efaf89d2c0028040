import type { EntryPage, FoundEntry } from "../types.ts";
import type { CodeEntry } from "../why/types.ts";
import { onlyCarried } from "./code.ts";
import { briefEntry, usefulnessRank } from "./entry.ts";
import { type AnswerFrame, frameTokens, itemsThatFit, renderAnswer } from "./frame.ts";

export const MAX_ENTRY_TOKENS = 450;

type Listed = FoundEntry & Pick<CodeEntry, "role">;

/** The most useful first, and last the commits that only carried some lines along. */
export const byUsefulness = (a: Listed, b: Listed): number =>
  Number(onlyCarried(a)) - Number(onlyCarried(b)) || usefulnessRank(a) - usefulnessRank(b);

/** As many of the first entries as fit, shown with the decisions that still hold first. */
export function listAnswer(frame: AnswerFrame, entries: readonly FoundEntry[], budget: number): string {
  const each = Math.min(MAX_ENTRY_TOKENS, budget - frameTokens(frame, 1) - 1);
  const block = (entry: FoundEntry): string => briefEntry(entry, each);
  const shown = itemsThatFit(frame, entries, budget, block);
  return renderAnswer(frame, shown.sort(byUsefulness).map(block));
}

/** The last line of an MCP tool's list: how many entries were left out, and how to get them. */
export function listFooter(total: number, offset: number): AnswerFrame["rest"] {
  return (shown) => {
    if (total > 0 && offset >= total) return "The offset is past the last of them.";
    const left = total - offset - shown;
    const whole = shown > 0 ? "get_entry gives an entry whole, with anything cut here." : "";
    if (left <= 0) return whole;
    return `Left out: ${left} more. Call again with offset=${offset + shown}, or a larger max_tokens. ${whole}`;
  };
}

/** Warnings that the answer was drawn from an incomplete history. */
export function historyWarnings({
  capturing,
  unreadable,
  unread,
}: Pick<EntryPage, "capturing" | "unreadable" | "unread">): string[] {
  return [
    ...(capturing ? [] : ["Read from git log, since `whytrail init` has not been run here."]),
    ...(unread
      ? [`Older commits are still being read (${unread} left), so a later call may find more.`]
      : []),
    ...(unreadable.length > 0
      ? ["Some lines of the history cannot be read; `whytrail doctor` names them."]
      : []),
  ];
}

import { textReply } from "@whytrail/engine";
import type { EditResult } from "../gate.ts";

/** Any reply is accepted. What a fixer did is read from the files, and judged by the next round. */
export const FIX_REPLY = textReply(
  "When you have finished editing, reply with a few plain sentences on what you changed and why.",
);

export const isCode = (path: string): boolean => !/^\.context(?:\/|$)/i.test(path);

/** Why a fixer's work, or part of it, is not in the checkout. */
export function whyFixNotKept({ turn, changed, dropped, refused }: EditResult<unknown>): string | undefined {
  if (refused) return `Its changes were refused: ${refused}`;
  if (!turn.ok) return turn.isBlocked ? turn.reason : `The fixer failed: ${turn.reason}`;
  if (dropped.length > 0) return `It may not change ${dropped.slice(0, 10).join(", ")}, so that was dropped.`;
  return changed.length === 0 ? "It changed nothing." : undefined;
}

/** What a fixer really did, without its own account. */
export function fixText(edited: EditResult<unknown>): string {
  const changed = edited.changed.length > 0 && `It changed ${edited.changed.slice(0, 50).join(", ")}.`;
  return [changed, whyFixNotKept(edited)].filter(Boolean).join(" ");
}

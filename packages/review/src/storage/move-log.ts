import type { RunEvent } from "@whytrail/engine";
import { type Review, reviewSchema } from "../schema.ts";

/** Each move is a step whose value is the whole review, so a line that is lost from the log spoils no later one. */
export const moveName = (number: number): string => `move/${number}`;

export function lastMove(events: readonly RunEvent[]): Review | undefined {
  for (const event of events.toReversed()) {
    const isMove = event.type === "step" && /^move\/\d+$/.test(event.name);
    const review = isMove ? reviewSchema.safeParse(event.value).data : undefined;
    if (review) return review;
  }
  return undefined;
}

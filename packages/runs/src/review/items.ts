import type { Item, Round } from "./schema.ts";

/** As much of a round as decides where the points stand. */
export interface Exchange {
  number: number;
  reviewer: Pick<Round["reviewer"], "points" | "rulings">;
  author?: Pick<NonNullable<Round["author"]>, "answers"> | undefined;
}

const ANSWERED = { accept: "accepted", rebut: "rebutted", defer: "deferred" } as const;
// Where the author has said nothing, there is nothing to agree with.
const AGREED_TO: Record<Item["state"], Item["state"]> = {
  unanswered: "unanswered",
  disputed: "withdrawn",
  rebutted: "withdrawn",
  withdrawn: "withdrawn",
  deferred: "postponed",
  postponed: "postponed",
  accepted: "accepted",
};

export const isAgreed = ({ state }: Item): boolean => ["accepted", "withdrawn", "postponed"].includes(state);
export const awaitsAuthor = ({ state }: Item): boolean => state === "unanswered" || state === "disputed";
export const isOpenMustFix = (item: Item): boolean => item.severity === "must-fix" && !isAgreed(item);

/** Every point so far, and where it stands. Silence from either side settles nothing. */
export function itemsOf(rounds: readonly Exchange[]): Item[] {
  const items = new Map<string, Item>();
  for (const { number, reviewer, author } of rounds) {
    for (const { id, ruling, reason } of reviewer.rulings) {
      const item = items.get(id);
      if (!item) continue;
      const insisted = item.state === "unanswered" ? "unanswered" : "disputed";
      items.set(id, {
        ...item,
        state: ruling === "agree" ? AGREED_TO[item.state] : insisted,
        ruling: reason,
      });
    }
    for (const point of reviewer.points) {
      items.set(point.id, { ...point, round: number, state: "unanswered", answer: "", ruling: "" });
    }
    for (const { id, stance, reason } of author?.answers ?? []) {
      const item = items.get(id);
      if (item && awaitsAuthor(item))
        items.set(id, { ...item, state: ANSWERED[stance], answer: reason, ruling: "" });
    }
  }
  return [...items.values()];
}

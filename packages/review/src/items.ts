import type { Item, Review, Round } from "./schema.ts";

/** As much of a round as decides where the points stand. */
export interface Exchange {
  number: number;
  changed_files?: string[] | undefined;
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

/** Models often leave out a path's first folders. */
function namesOneOf(text: string, paths: readonly string[]): boolean {
  const words = text.split(/[\s:#,;()`'"]+/).map((word) => word.replace(/^\.\/|\.$/g, ""));
  const isNamed = (path: string): boolean =>
    words.some((word) => `/${path}`.endsWith(`/${word}`) || word.endsWith(`/${path}`));
  return paths.some((path) => (/[^\w./-]/.test(path) && text.includes(path)) || isNamed(path));
}

/** Every point so far, and where it stands. Silence from either side settles nothing. */
export function itemsOf(rounds: readonly Exchange[]): Item[] {
  const items = new Map<string, Item>();
  const changedSinceAnswer = new Map<string, string[]>();
  for (const { number, changed_files = [], reviewer, author } of rounds) {
    for (const paths of changedSinceAnswer.values()) paths.push(...changed_files);
    for (const { id, ruling, reason } of reviewer.rulings) {
      const item = items.get(id);
      if (!item) continue;
      const insisted = item.state === "unanswered" ? "unanswered" : "disputed";
      // Until a file that the point or the ruling names has changed, the reviewer can have agreed only to a promise.
      const hasChanged = namesOneOf(`${item.location}\n${reason}`, changedSinceAnswer.get(id) ?? []);
      const isMended = item.state === "accepted" && (item.fixed || hasChanged);
      items.set(id, {
        ...item,
        fixed: (ruling === "agree" && isMended) || undefined,
        state: ruling === "agree" ? AGREED_TO[item.state] : insisted,
        ruling: reason,
      });
    }
    for (const point of reviewer.points) {
      items.set(point.id, { ...point, round: number, state: "unanswered", answer: "", ruling: "" });
    }
    for (const { id, stance, reason } of author?.answers ?? []) {
      const item = items.get(id);
      if (!item || !awaitsAuthor(item)) continue;
      items.set(id, { ...item, state: ANSWERED[stance], answer: reason, ruling: "" });
      changedSinceAnswer.set(id, []);
    }
  }
  return [...items.values()];
}

/**
 * The accepted must-fix points that are still in the tree. A point about a proposal is met in the author's text, but one
 * about code, or about a file that the user gave, is met only there.
 */
export function changesDue(
  items: readonly Item[],
  type: Review["type"],
  given: readonly string[] = [],
): string[] {
  const isInFile = ({ location }: Item): boolean =>
    type !== "bug-analysis" && given.some((path) => location.includes(path.slice(path.lastIndexOf("/") + 1)));
  return items
    .filter(({ severity, state, fixed }) => severity === "must-fix" && state === "accepted" && !fixed)
    .filter((item) => type === "code-implementation" || isInFile(item))
    .map(({ id }) => id);
}

export const changesDueIn = ({ rounds, type, input }: Review): string[] =>
  changesDue(itemsOf(rounds), type, input.files);

export const lastPosition = (rounds: readonly Round[]): Round | undefined =>
  rounds.findLast(({ author }) => author?.position.trim());

/** Whether the user has spoken since the author's turn in this round. */
export const isOutdated = ({ number }: Round, rounds: readonly Round[]): boolean =>
  rounds.some((later) => later.number > number && later.words);

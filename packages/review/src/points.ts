import type { Review, ReviewRound, TrackedPoint } from "./schema.ts";

/** As much of a round as decides where the points stand. */
export interface Exchange {
  number: number;
  changed_files?: string[] | undefined;
  reviewer: Pick<ReviewRound["reviewer"], "points" | "rulings">;
  author?: Pick<NonNullable<ReviewRound["author"]>, "answers"> | undefined;
}

const ANSWERED = { accept: "accepted", rebut: "rebutted", defer: "deferred" } as const;
// A point's state after the reviewer rules "agree". An unanswered one stays so, having no answer to agree with.
const AGREED_TO: Record<TrackedPoint["state"], TrackedPoint["state"]> = {
  unanswered: "unanswered",
  disputed: "withdrawn",
  rebutted: "withdrawn",
  withdrawn: "withdrawn",
  deferred: "postponed",
  postponed: "postponed",
  accepted: "accepted",
};

export const isAgreed = ({ state }: TrackedPoint): boolean =>
  ["accepted", "withdrawn", "postponed"].includes(state);
export const awaitsAuthor = ({ state }: TrackedPoint): boolean =>
  state === "unanswered" || state === "disputed";
export const isOpenMustFix = (item: TrackedPoint): boolean => item.severity === "must-fix" && !isAgreed(item);

/** Whether the text names one of the paths, or a path's end: models often leave out the first folders. */
function namesOneOf(text: string, paths: readonly string[]): boolean {
  const words = text.split(/[\s:#,;()`'"]+/).map((word) => word.replace(/^\.\/|\.$/g, ""));
  const isNamed = (path: string): boolean =>
    words.some((word) => `/${path}`.endsWith(`/${word}`) || word.endsWith(`/${path}`));
  return paths.some((path) => (/[^\w./-]/.test(path) && text.includes(path)) || isNamed(path));
}

/** Every point so far, and where it stands. Silence from either side settles nothing. */
export function trackPoints(rounds: readonly Exchange[]): TrackedPoint[] {
  const items = new Map<string, TrackedPoint>();
  const changedSinceAnswer = new Map<string, string[]>();
  for (const { number, changed_files = [], reviewer, author } of rounds) {
    for (const paths of changedSinceAnswer.values()) paths.push(...changed_files);
    for (const { id, ruling, reason } of reviewer.rulings) {
      const item = items.get(id);
      if (!item) continue;
      const insisted = item.state === "unanswered" ? "unanswered" : "disputed";
      // Until a file that the point or the ruling names has changed, the reviewer can have agreed only to a promise.
      const hasChanged = namesOneOf(`${item.location}\n${reason}`, changedSinceAnswer.get(id) ?? []);
      const isFixed = item.state === "accepted" && (item.fixed || hasChanged);
      items.set(id, {
        ...item,
        fixed: (ruling === "agree" && isFixed) || undefined,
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
  items: readonly TrackedPoint[],
  type: Review["type"],
  given: readonly string[] = [],
): string[] {
  // Wider than `namesOneOf`: a match here keeps a point due, while a match there lets it count as fixed.
  const isInFile = ({ location }: TrackedPoint): boolean =>
    type !== "bug-analysis" && given.some((path) => location.includes(path.slice(path.lastIndexOf("/") + 1)));
  return items
    .filter(({ severity, state, fixed }) => severity === "must-fix" && state === "accepted" && !fixed)
    .filter((item) => type === "code-implementation" || isInFile(item))
    .map(({ id }) => id);
}

export const changesDueInReview = ({ rounds, type, input }: Review): string[] =>
  changesDue(trackPoints(rounds), type, input.files);

export const lastPosition = (rounds: readonly ReviewRound[]): ReviewRound | undefined =>
  rounds.findLast(({ author }) => author?.position.trim());

/** Whether the user has spoken since the author's turn in this round. */
export const isOutdated = ({ number }: ReviewRound, rounds: readonly ReviewRound[]): boolean =>
  rounds.some((later) => later.number > number && later.words);

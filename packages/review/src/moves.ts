import type { TurnFacts } from "@whytrail/engine";
import { awaitsAuthor, isOpenMustFix, isOutdated, lastPosition, trackPoints } from "./points.ts";
import { type Critique, type Defence, pointId } from "./replies.ts";
import { decisionsDigest } from "./report/decisions.ts";
import {
  type Message,
  REVIEW_FORMAT,
  type Review,
  type ReviewInput,
  type ReviewOutcome,
  type ReviewPoint,
} from "./schema.ts";
import { DEFAULT_TYPE, inferType, roundsFor } from "./topic.ts";

export type StoredTurnFacts = Omit<TurnFacts, "text" | "conversation">;

export function newReview(input: ReviewInput): Review {
  return {
    version: REVIEW_FORMAT,
    input,
    moves: 0,
    type: input.type ?? inferType(input.topic) ?? (input.unattended ? DEFAULT_TYPE : null),
    rounds: [],
    max_rounds: roundsFor(input),
    sitting: { move: 0, rounds: 0 },
    next: "reviewer",
    outcome: null,
    conversations: {},
    cited: [],
  };
}

/** The outcome from before a `continue`, while nothing that was said since has overturned it. */
export function earlierOutcome({ earlier, rounds }: Review): ReviewOutcome | undefined {
  const since = rounds.slice(earlier?.rounds);
  const isUpheld =
    earlier?.outcome === "approved" && since.every(({ reviewer }) => reviewer.verdict === "APPROVE");
  return since.length === 0 || isUpheld ? earlier?.outcome : undefined;
}

export function closeReview(review: Review, wanted: ReviewOutcome): Review {
  const isCutShort = wanted === "ended" || wanted === "by-hand";
  const outcome = (isCutShort && earlierOutcome(review)) || wanted;
  return {
    ...review,
    outcome,
    earlier: outcome === "abandoned" ? review.earlier : undefined,
    next: "artifact",
  };
}

/** Whether the last round still needs the author: for a point, or for a text that the user's remark has outdated. */
function isAuthorDue({ rounds }: Review): boolean {
  const [last, text] = [rounds.at(-1), lastPosition(rounds)];
  if (!last || last.author) return false;
  const needsRewriting = text !== undefined && isOutdated(text, rounds);
  return last.reviewer.verdict !== "APPROVE" || trackPoints(rounds).some(awaitsAuthor) || needsRewriting;
}

const pointKey = ({ severity, title, location }: Omit<ReviewPoint, "id">): string =>
  [severity, title, location]
    .join("\n")
    .toLowerCase()
    .replace(/[ \t]+|[.。!?？](?=\n)/g, "");

export function afterCritique(
  review: Review,
  critique: Critique,
  facts: StoredTurnFacts,
  changed?: string[],
): Review {
  const known = trackPoints(review.rounds);
  const rulings = new Map(critique.rulings.map((ruling) => [pointId(ruling.id), ruling]));
  const points: ReviewPoint[] = [];
  for (const point of critique.points) {
    const earlier = known.find((item) => pointKey(item) === pointKey(point));
    // A point that is made again is nothing new, and is not settled either.
    if (earlier) rulings.set(earlier.id, { id: earlier.id, ruling: "insist", reason: point.detail });
    else points.push({ id: `P${known.length + points.length + 1}`, ...point });
  }
  const said = {
    points,
    rulings: [...rulings].flatMap(([id, ruling]) =>
      known.some((item) => item.id === id) ? { ...ruling, id } : [],
    ),
  };
  const number = review.rounds.length + 1;
  const items = trackPoints([...review.rounds, { number, reviewer: said }]);
  const overruled = critique.verdict === "APPROVE" && items.some(isOpenMustFix);
  const verdict = overruled ? "REQUEST_CHANGES" : critique.verdict;
  const reviewer = {
    ...facts,
    ...said,
    summary: critique.summary,
    verdict,
    overruled,
    decisions: critique.decisions,
  };
  const rounds = [...review.rounds, { number, words: review.words, changed_files: changed, reviewer }];
  const next: Review = { ...review, rounds, words: undefined, next: "author" };
  return isAuthorDue(next) ? next : afterRound(next);
}

export function afterDefence(review: Review, defence: Defence, facts: StoredTurnFacts): Review {
  const due = trackPoints(review.rounds).filter(awaitsAuthor);
  const answers = defence.answers
    .map((answer) => ({ ...answer, id: pointId(answer.id) }))
    .filter(({ id }) => due.some((item) => item.id === id));
  const author = { ...facts, ...defence, answers };
  const rounds = review.rounds.map((round, at, all) =>
    at === all.length - 1 ? { ...round, author } : round,
  );
  return afterRound({ ...review, rounds });
}

function afterRound(review: Review): Review {
  // An approval from before the user spoke does not cover what they said.
  const outcome = review.words ? undefined : stopReason(review);
  return outcome ? closeReview(review, outcome) : { ...review, next: "reviewer" };
}

export function afterMessage(before: Review, { action, words, rounds, debug, recorded }: Message): Review {
  const review = recorded
    ? {
        ...before,
        recorded: [...(before.recorded ?? []), ...recorded],
        recorded_digest: decisionsDigest(before),
        withdrawal: undefined,
      }
    : before;
  if (action === "abandon") return closeReview(review, "abandoned");
  if (action === "end") {
    return closeReview(review, review.outcome && review.outcome !== "abandoned" ? review.outcome : "ended");
  }
  if (action === "reset") {
    const next = review.outcome ? "artifact" : "user";
    return { ...review, conversations: {}, next };
  }
  const isHalfDone = isAuthorDue(review);
  const { outcome } = review;
  const heard = [review.words, words].filter(Boolean).join("\n\n") || undefined;
  // A half-done round is finished first. Another follows it only if the user has added a remark.
  const least = review.rounds.length + (isHalfDone && !heard ? 0 : 1);
  return {
    ...review,
    input: { ...review.input, debug },
    words: heard,
    outcome: null,
    earlier: outcome && outcome !== "abandoned" ? { outcome, rounds: review.rounds.length } : review.earlier,
    next: isHalfDone ? "author" : "reviewer",
    max_rounds: rounds ? review.rounds.length + rounds : Math.max(review.max_rounds, least),
    sitting: { move: review.moves + 1, rounds: review.rounds.length },
  };
}

const QUIET_ROUNDS = 2;

/** Why the review ends after the round that was just finished, if it does. */
function stopReason({
  rounds,
  max_rounds,
  sitting,
}: Pick<Review, "rounds" | "max_rounds" | "sitting">): ReviewOutcome | undefined {
  if (rounds.at(-1)?.reviewer.verdict === "APPROVE") return "approved";
  if (rounds.length >= max_rounds) return "max-rounds";
  const recent = rounds.slice(sitting.rounds).slice(-QUIET_ROUNDS);
  const isQuiet =
    recent.length === QUIET_ROUNDS && recent.every(({ reviewer }) => reviewer.points.length === 0);
  return isQuiet && !trackPoints(rounds).some(isOpenMustFix) ? "converged" : undefined;
}

import { artifactPath, type Run } from "@whytrail/engine";
import { changesDueInReview, isAgreed, trackPoints } from "../points.ts";
import type { Review, ReviewOutcome, ReviewResult, ReviewRound, TopicType } from "../schema.ts";
import { DEFAULT_TYPE, inferType, TYPES } from "../topic.ts";
import { changesDueInResult, reviewDecisions } from "./decisions.ts";

export const CHANGES_AGREED = "changes agreed";

export const OUTCOME_WORDS: Record<ReviewOutcome, string> = {
  approved: "the reviewer approved",
  converged: "two rounds brought nothing new, but the reviewer did not approve",
  "max-rounds": "the rounds ran out before the reviewer approved",
  ended: "the user ended the review",
  "by-hand": "a turn failed, and the user took over",
  abandoned: "the user abandoned the review",
};

export function buildReviewResult(
  review: Review,
  status: ReviewOutcome,
  { home, id }: Pick<Run, "home" | "id">,
): ReviewResult {
  const { rounds, input, cited, copy, words, reviewed, withdrawal } = review;
  const due = changesDueInReview(review);
  const type = review.type ?? DEFAULT_TYPE;
  const items = trackPoints(rounds);
  const pending = items.filter((item) => !isAgreed(item));
  const artifact = status === "abandoned" ? null : TYPES[type].artifact;
  const reviewers = new Set(rounds.map(({ reviewer }) => reviewer.agent));
  const both = rounds.find(({ author }) => author && reviewers.has(author.agent))?.author?.agent;
  const isGuess = input.unattended && !input.type && !inferType(input.topic);
  const notices = [
    isGuess && `The topic's type was unclear, so it was taken as ${DEFAULT_TYPE}. Set another with --type.`,
    both && `${both} played both parts, in separate conversations.`,
    ...rounds.flatMap(roundNotices),
    words &&
      "The reviewer has not heard your last remark, so this outcome is from before it. Continue sends it again.",
    withdrawal,
    copy?.note,
  ];
  return {
    id,
    topic: input.topic,
    type,
    status,
    consensus: status === "approved" && pending.length === 0,
    headline: outcomeHeadline(status, due, rounds),
    changes_due: due,
    decisions: reviewDecisions(review, status),
    reviewed,
    unheard: words,
    rounds: rounds.length,
    conclusion: writeConclusion(rounds, status, pending.length, due, type),
    consensus_items: items.filter(isAgreed),
    pending_items: pending,
    artifact,
    artifact_path: artifact && artifactPath(home, id, artifact),
    copied_to: (artifact && copy?.path) ?? null,
    single_agent: Boolean(both),
    notices: [...new Set(notices.flatMap((notice) => notice || []))],
    cited,
    recorded: review.recorded,
    transcript: rounds,
  };
}

/** Whether the rounds ended on the author accepting what the reviewer had asked for, with no point in dispute. */
function endsOnAcceptance(status: ReviewOutcome, rounds: readonly ReviewRound[]): boolean {
  const hasAccepted = rounds.at(-1)?.author?.answers.some(({ stance }) => stance === "accept") ?? false;
  return (
    (status === "max-rounds" || status === "converged") && hasAccepted && trackPoints(rounds).every(isAgreed)
  );
}

/** "Approved" is for work that can go ahead as it is. "Changes agreed" is for work that both want changed first. */
export function outcomeHeadline(
  status: ReviewOutcome,
  due: readonly string[],
  rounds: readonly ReviewRound[],
): string {
  return (status === "approved" && due.length > 0) || endsOnAcceptance(status, rounds)
    ? CHANGES_AGREED
    : status;
}

export const reviewHeadline = (result: ReviewResult): string =>
  outcomeHeadline(result.status, changesDueInResult(result), result.transcript);

function writeConclusion(
  rounds: readonly ReviewRound[],
  status: ReviewOutcome,
  pending: number,
  due: string[],
  type: TopicType,
): string {
  const summary = rounds.at(-1)?.reviewer.summary;
  const nextStep =
    due.length > 0 || type === "code-implementation"
      ? "Make the changes, then continue the review to have them checked."
      : "Continue the review to have the author's revised text checked.";
  if (endsOnAcceptance(status, rounds))
    return `Changes agreed: ${stillDue(due)}. ${nextStep} The reviewer last said: ${summary}`;
  if (status !== "approved") {
    return `No consensus: ${OUTCOME_WORDS[status]}.${summary ? ` The reviewer last said: ${summary}` : ""}`;
  }
  const apart =
    pending > 0 ? `, with no consensus on ${pending === 1 ? "1 point" : `${pending} points`}` : "";
  if (due.length > 0) return `Changes agreed${apart}: ${stillDue(due)}. ${nextStep} ${summary}`;
  return `${apart && `Approved${apart}. `}${summary}`;
}

export const stillDue = (due: readonly string[]): string =>
  due.length > 0
    ? `${due.join(", ")} must still be fixed in the files`
    : "the reviewer has not seen them yet";

function roundNotices({ number, reviewer, author }: ReviewRound): string[] {
  const turns = Object.entries({ reviewer, author }).flatMap(([part, turn]) => [
    turn?.substituted && `${turn.agent} stood in as ${part}: ${turn.substituted.reason}`,
    turn?.degraded &&
      `Round ${number}: the fallback, ${turn.agent}, took the ${part}'s turn after ${turn.degraded.attempts} failed tries: ${turn.degraded.reason}`,
  ]);
  const overruled =
    reviewer.overruled && `Round ${number}: APPROVE did not count, since a must-fix was open.`;
  return [...turns, overruled].flatMap((notice) => notice || []);
}

import { createHash } from "node:crypto";
import type { NoteInput } from "@whytrail/capture";
import { decisionNote, type RunDecision } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import { changesDue, changesDueInReview, isAgreed, isOpenMustFix, trackPoints } from "../points.ts";
import type { Review, ReviewOutcome, ReviewResult, ReviewRound } from "../schema.ts";

const MOST_DECISIONS = 5;
const TOPIC_LENGTH = 600;

interface Ending {
  topic: string;
  status: ReviewOutcome | null;
  rounds: readonly ReviewRound[];
  due: readonly string[];
  /** Whether the conclusion becomes the decision when no agent listed any. A code review's is only a verdict. */
  takesConclusion: boolean;
}

/** The decisions of the text that stands. What the review left unsettled is among their risks. */
function finalDecisions({ topic, status, rounds, due, takesConclusion }: Ending): RunDecision[] {
  const [last, items] = [rounds.at(-1), trackPoints(rounds)];
  const isApproved = status === "approved";
  if (!last || status === "abandoned" || items.some(isOpenMustFix) || !(isApproved || last.author)) return [];
  const authors = rounds.findLast(({ author }) => author)?.author?.decisions;
  const title = (isApproved ? last.reviewer.summary : last.author?.conclusion)?.trim();
  const reason = `${isApproved ? "Approved in" : "From"} a review of "${oneLine(topic, TOPIC_LENGTH)}".`;
  const concluded =
    title && takesConclusion ? [{ title, reason, rejected: [], tradeoffs: [], risks: [] }] : [];
  const unsettled = [
    !isApproved && "The reviewer has not approved this.",
    isApproved && authors && last.author && "The author wrote this after the reviewer's approval.",
    due.length > 0 && "The changes that the review agreed on had not been seen in the files.",
    ...items.map((item) => !isAgreed(item) && `Not settled in review: ${item.title}`),
  ].filter((risk) => typeof risk === "string");
  return (authors ?? (isApproved ? last.reviewer.decisions : undefined) ?? concluded)
    .slice(0, MOST_DECISIONS)
    .map((decision) => ({ ...decision, risks: [...decision.risks, ...unsettled] }));
}

export function reviewDecisions(review: Review, status = review.outcome): RunDecision[] {
  const { input, rounds, type } = review;
  const takesConclusion = type !== "code-implementation";
  return finalDecisions({
    topic: input.topic,
    status,
    rounds,
    due: changesDueInReview(review),
    takesConclusion,
  });
}

export const decisionsDigest = (review: Review): string =>
  createHash("sha1")
    .update(JSON.stringify(reviewDecisions(review)))
    .digest("hex");

/** Worked out from the points for an older result, which did not store it. */
export const changesDueInResult = (result: ReviewResult): string[] =>
  result.changes_due ?? changesDue(result.consensus_items, result.type);

export function reviewNotes(result: ReviewResult): NoteInput[] {
  const { topic, status, transcript: rounds, recorded = [] } = result;
  const decisions =
    result.decisions ??
    finalDecisions({ topic, status, rounds, due: changesDueInResult(result), takesConclusion: true });
  return decisions
    .map((one) => decisionNote(one))
    .filter(({ decision = "" }) => !recorded.includes(decision));
}

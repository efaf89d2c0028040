import { createHash } from "node:crypto";
import type { NoteInput } from "@whytrail/capture";
import { decisionNote, type RunDecision } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import { changesDue, changesDueIn, isAgreed, isOpenMustFix, itemsOf } from "./items.ts";
import type { Outcome, Review, ReviewResult, Round } from "./schema.ts";

const MOST_DECISIONS = 5;
const TOPIC_LENGTH = 600;

interface Ending {
  topic: string;
  status: Outcome | null;
  rounds: readonly Round[];
  due: readonly string[];
  /** Where no agent listed decisions, the conclusion stands for one. That of a code review is only a verdict. */
  takesConclusion: boolean;
}

/** The decisions of the text that stands. What the review left unsettled is among their risks. */
function decisionsAt({ topic, status, rounds, due, takesConclusion }: Ending): RunDecision[] {
  const [last, items] = [rounds.at(-1), itemsOf(rounds)];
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

export function decisionsOf(review: Review, status = review.outcome): RunDecision[] {
  const { input, rounds, type } = review;
  const takesConclusion = type !== "code-implementation";
  return decisionsAt({ topic: input.topic, status, rounds, due: changesDueIn(review), takesConclusion });
}

export const decisionsDigest = (review: Review): string =>
  createHash("sha1")
    .update(JSON.stringify(decisionsOf(review)))
    .digest("hex");

/** A result from before `changes_due` was stored has it worked out. */
export const changesDueOf = (result: ReviewResult): string[] =>
  result.changes_due ?? changesDue(result.consensus_items, result.type);

export function reviewNotes(result: ReviewResult): NoteInput[] {
  const { topic, status, transcript: rounds, recorded = [] } = result;
  const decisions =
    result.decisions ??
    decisionsAt({ topic, status, rounds, due: changesDueOf(result), takesConclusion: true });
  return decisions
    .map((one) => decisionNote(one))
    .filter(({ decision = "" }) => !recorded.includes(decision));
}

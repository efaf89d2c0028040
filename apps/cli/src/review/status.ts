import {
  changesDueInResult,
  IDLE_MINUTES,
  isAgreed,
  type ReviewStatus,
  reviewHeadline,
  reviewResultSchema,
  summaryText,
  trackPoints,
} from "@whytrail/review";
import { print, printable } from "../output.ts";
import { describeNextStep } from "../runs/next-step.ts";

export function statusJson({ state, review, standing }: ReviewStatus): object {
  const items = trackPoints(review.rounds);
  const result = reviewResultSchema.safeParse(state.result).data;
  return {
    id: state.id,
    topic: review.input.topic,
    type: review.type,
    standing,
    status: result?.status ?? state.status,
    headline: result ? reviewHeadline(result) : null,
    changes_due: result ? changesDueInResult(result) : null,
    reviewed: review.reviewed ?? null,
    unheard: review.words ?? null,
    consensus: result?.consensus ?? false,
    rounds: review.rounds.length,
    max_rounds: review.max_rounds,
    consensus_items: items.filter(isAgreed),
    pending_items: items.filter((item) => !isAgreed(item)),
    artifact_path: result?.artifact_path ?? null,
    question: state.question ?? null,
    error: state.error ?? null,
    updated_at: state.updated_at,
  };
}

export function printStatus({ state, review, standing }: ReviewStatus): void {
  const result = reviewResultSchema.safeParse(state.result).data;
  const question = state.question && { ...state.question, detail: undefined };
  const lines = [
    summaryText(review),
    result
      ? `Review ${state.id} has ended ${result.consensus ? "in" : "without"} consensus${changesDueInResult(result).length > 0 ? ", with changes still to make" : ""}.`
      : describeNextStep({ ...state, question }),
    result?.artifact_path && `Its document is ${result.artifact_path}`,
    standing === "set-aside" && `It was set aside after ${IDLE_MINUTES} idle minutes.`,
    state.status !== "running" && `To go on: whytrail review continue --id ${state.id}`,
  ];
  print(printable(lines.filter(Boolean).join("\n")));
}

import { markdownLine, type Run, withdrawNotes } from "@whytrail/engine";
import { earlierOutcome } from "../moves.ts";
import type { Review } from "../schema.ts";
import { decisionsDigest } from "./decisions.ts";

const TOPIC_START = 100;

/** Takes back what was recorded, once the reviewer reverses its approval or the review ends in other decisions. */
export async function withdrawStaleReviewNotes(run: Run, review: Review): Promise<Review> {
  const { recorded, recorded_digest, earlier, next, outcome } = review;
  const isReversed = earlier?.outcome === "approved" && !earlierOutcome(review);
  const isReplaced =
    next === "artifact" &&
    outcome !== "abandoned" &&
    recorded_digest &&
    recorded_digest !== decisionsDigest(review);
  if (!run.repo || !recorded?.length || !(isReversed || isReplaced)) return review;
  const origin = `a review of "${markdownLine(review.input.topic).slice(0, TOPIC_START)}`;
  const removed = await withdrawNotes(run, run.repo, ({ text }) => text.includes(origin));
  const withdrawal = [
    "What was recorded earlier no longer stands.",
    removed > 0 && "It has been taken out of the waiting notes.",
    removed < recorded.length &&
      "Any of it that a commit has archived stays there: replace it with `whytrail log --supersedes`.",
  ];
  return {
    ...review,
    recorded: undefined,
    recorded_digest: undefined,
    withdrawal: withdrawal.filter(Boolean).join(" "),
  };
}

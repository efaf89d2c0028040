import { MAX_REVIEW_ROUNDS, type ReviewStatus } from "@whytrail/review";
import { Flag, RotateCcw } from "lucide-react";
import { ActionButton, DialogButton } from "@/components/ui/action-button.tsx";
import { continueReviewAction, endReviewAction, resetReviewAction } from "../../actions.ts";
import { ContinueButton } from "./continue-button.tsx";

export function ReviewActions({ state: { id, status }, review }: ReviewStatus) {
  if (status === "running" || review.outcome === "abandoned") return null;
  // Until it has a type there is only that question to answer.
  if (!review.type && status === "waiting") return null;
  return (
    <>
      {review.rounds.length > 0 && (
        <DialogButton
          action={resetReviewAction.bind(null, id)}
          title="Reset the conversation?"
          hint="The reviewer forgets what was said. The summary is kept, and the next round starts from it."
          submit="Reset"
        >
          <RotateCcw /> Reset
        </DialogButton>
      )}
      {status !== "finished" && (
        <ActionButton action={endReviewAction.bind(null, id)}>
          <Flag /> End
        </ActionButton>
      )}
      <ContinueButton
        action={continueReviewAction.bind(null, id)}
        title="Continue the review"
        hint="The reviewer takes up the points that are still open."
        listener="the reviewer"
        rounds={{ usual: 1, most: MAX_REVIEW_ROUNDS }}
      />
    </>
  );
}

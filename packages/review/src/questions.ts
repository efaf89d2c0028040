import type { Question } from "@whytrail/engine";
import { earlierOutcome } from "./moves.ts";
import { summaryText } from "./report/documents.ts";
import { type Review, TOPIC_TYPES } from "./schema.ts";
import { TYPES } from "./topic.ts";

const ABANDON = { value: "abandon", label: "Abandon the topic, without a document" };

export const TYPE_QUESTION: Question = {
  id: "type",
  text: "What kind of topic is this? That decides what the agents are given to read.",
  choices: TOPIC_TYPES.map((value) => ({ value, label: TYPES[value].label })),
};

export function errorQuestion(
  review: Review,
  part: string,
  { reason, isBlocked }: { reason: string; isBlocked?: true },
): Question {
  return {
    id: `error-${review.moves + 1}`,
    text: `The ${part}${isBlocked ? " could not do its work" : "'s turn failed"}: ${reason}`,
    choices: [
      { value: "retry", label: "Try again" },
      {
        value: "by-hand",
        label: earlierOutcome(review)
          ? "Stop here: keep the earlier outcome, and anything that you added"
          : "Handle it by hand: write the document from what there is",
      },
      ABANDON,
    ],
  };
}

export function pauseQuestion(review: Review): Question {
  return {
    id: `pause-${review.moves}`,
    text: "The conversations are forgotten, and the summary is kept. What now?",
    detail: summaryText(review),
    choices: [
      { value: "continue", label: "Continue from the summary" },
      { value: "end", label: "End it, and write the document from what was agreed" },
      ABANDON,
    ],
  };
}

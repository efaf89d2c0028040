export { abandonReview, continueReview, endReview, resetReview, startReview, TopicOpen } from "./control.ts";
export { changesDueOf } from "./decisions.ts";
export { summaryText } from "./documents.ts";
export { isAgreed, itemsOf } from "./items.ts";
export { reviewKind } from "./kind.ts";
export { CRITIQUE, DEFENCE } from "./replies.ts";
export { CHANGES_AGREED, reviewHeadline } from "./result.ts";
export {
  type Item,
  MAX_ROUNDS,
  type Point,
  type Review,
  type ReviewResult,
  type Round,
  reviewResultSchema,
  TOPIC_TYPES,
  type TopicType,
} from "./schema.ts";
export { IDLE_MINUTES } from "./standing.ts";
export {
  currentReview,
  openReview,
  type ReviewStatus,
  reviewDocument,
  reviewStatus,
  standingResult,
} from "./status.ts";

export { abandonReview, continueReview, endReview, resetReview, startReview, TopicOpen } from "./control.ts";
export { reviewKind } from "./kind.ts";
export { IDLE_MINUTES } from "./openness.ts";
export { isAgreed, trackPoints } from "./points.ts";
export { CRITIQUE, DEFENCE } from "./replies.ts";
export { changesDueInResult } from "./report/decisions.ts";
export { summaryText } from "./report/documents.ts";
export { CHANGES_AGREED, reviewHeadline } from "./report/result.ts";
export {
  MAX_REVIEW_ROUNDS,
  type Review,
  type ReviewPoint,
  type ReviewResult,
  type ReviewRound,
  reviewResultSchema,
  TOPIC_TYPES,
  type TopicType,
  type TrackedPoint,
} from "./schema.ts";
export {
  currentReview,
  latestResult,
  openReview,
  type ReviewStatus,
  reviewDocument,
  reviewStatus,
} from "./status.ts";

export { abandonReview, continueReview, endReview, resetReview, startReview, TopicOpen } from "./control.ts";
export { changesDueOf } from "./decisions.ts";
export { summaryText } from "./documents.ts";
export { isAgreed, itemsOf } from "./items.ts";
export { reviewKind } from "./kind.ts";
export { reviewHeadline } from "./result.ts";
export * from "./schema.ts";
export { IDLE_MINUTES } from "./standing.ts";
export {
  currentReview,
  openReview,
  type ReviewStatus,
  reviewDocument,
  reviewStatus,
  standingResult,
} from "./status.ts";

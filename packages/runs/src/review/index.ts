// The functions that follow are being written. Each takes a RunHome first:
//   startReview(home, input, budget?): Promise<RunState>      throws TopicOpen (with .open: ReviewStatus)
//   continueReview(home, id, {words?, rounds?}?, budget?): RunState
//   endReview(home, id): Promise<RunState>     abandonReview(home, id): Promise<RunState>
//   resetReview(home, id): RunState
//   reviewStatus(home, id): ReviewStatus       openReview(home): ReviewStatus | undefined
//   ReviewStatus = {state: RunState, review: Review, standing: "open" | "set-aside" | "closed"}
// A run's `progress` fits reviewSchema, and its `result` reviewResultSchema.
export * from "./schema.ts";

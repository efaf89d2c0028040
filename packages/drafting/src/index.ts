export { finalMessage, makeCommit } from "./commit.ts";
export { type Enriched, enrichRange } from "./enrich.ts";
export { draftSchema } from "./inference.ts";
export { COMMIT_TYPES, formatMessage, proseBody, SCOPE } from "./message.ts";
export { type CommitPlan, type CommitRequest, planCommit } from "./plan.ts";
export { MAX_COMMITS } from "./range.ts";
export { checkState, readStaged, untrackedFiles } from "./staged-state.ts";

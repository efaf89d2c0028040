export { finalMessage, makeCommit } from "./commit.ts";
export { type Distilled, Distiller } from "./distil/distiller.ts";
export { type Enriched, enrichRange } from "./enrich.ts";
export { draftSchema } from "./inference.ts";
export { COMMIT_TYPES, formatMessage, proseBody, SCOPE } from "./message.ts";
export { type CommitPlan, type DraftRequest, draftCommit } from "./plan.ts";
export { MAX_COMMITS } from "./range.ts";
export { checkReadyToCommit, readStagedState, untrackedFiles } from "./staged-state.ts";

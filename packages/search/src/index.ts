export type { Conflict } from "@whytrail/check";
export { BRIEF_TOKENS, readBrief } from "./brief/read.ts";
export { briefForPerson } from "./brief/text.ts";
export type { Brief, BriefDecision, BriefOptions } from "./brief/types.ts";
export { aimAt } from "./build/links/aim.ts";
export { type CheckResult, type CheckTarget, checkChange, examineChange } from "./check/check-change.ts";

export { checkTrees } from "./check/trees.ts";
export {
  findEntries,
  getActivity,
  getEntry,
  getLinkedEntries,
  getOverview,
  getStoredEntry,
  readRestInBackground,
  updateSearchIndex,
} from "./entries.ts";
export { knownRepo } from "./known-repo.ts";
export { githubAnnotations } from "./markdown/annotations.ts";
export { pullRequestMarkdown } from "./markdown/pull-request.ts";
export { markdownText } from "./markdown/text.ts";
export {
  isMeaningOn,
  meaningStatus,
  turnMeaningOff,
  turnMeaningOn,
} from "./meaning/control.ts";
export type { MeaningOptions, MeaningProgress, MeaningStatus, MeaningUse } from "./meaning/types.ts";
export {
  confirmDecision,
  findDecision,
  type Ruling,
  retireDecision,
  takeBackVerdicts,
} from "./standing/verdicts.ts";
export { isFixOrFeature, isRoutine } from "./text/change-kind.ts";
export { highlight, matchesQuery, type Segment } from "./text/highlight.ts";
export type {
  ActivityDay,
  Answer,
  DecisionStatus,
  EntryDetail,
  EntryPage,
  EntryQuery,
  EntryStatus,
  FoundDecision,
  FoundEntry,
  IndexOptions,
  NeedsReview,
  Overview,
  Standing,
  TrailStep,
  UnreadableLine,
} from "./types.ts";
export {
  annotateLines,
  type PathCounts,
  summariseFolder,
  wasTracked,
} from "./why/browse.ts";
export type { Checkout } from "./why/code-history.ts";
export { explainInCheckout, openCheckout } from "./why/explain.ts";
export { findTreeItem, readBlob, type TreeItem, textLines } from "./why/git.ts";
export { explainBranch, explainCode, explainEdit, explainTrace } from "./why/lazy.ts";
export { describeRanges } from "./why/ranges.ts";
export { narrowTo } from "./why/relevance.ts";
export type {
  BranchExplanation,
  CodeComment,
  CodeEntry,
  CodeLocation,
  ExplainOptions,
  Explanation,
  FrameExplanation,
  LineRange,
  Role,
} from "./why/types.ts";

export {
  findEntries,
  getActivity,
  getEntry,
  getLinkedEntries,
  getOverview,
  getStoredEntry,
  updateIndex,
} from "./entries.ts";
export { knownRepo } from "./known-repo.ts";
export { pullRequestMarkdown } from "./markdown/pull-request.ts";
export { markdownText } from "./markdown/text.ts";
export { highlight, matchesQuery, type Segment } from "./text/highlight.ts";
export type {
  ActivityDay,
  EntryDetail,
  EntryPage,
  EntryQuery,
  EntryStatus,
  FoundEntry,
  IndexOptions,
  Overview,
  UnreadableLine,
} from "./types.ts";
export { annotateLines, type Checkout, type Tally, tallyFolder, wasTracked } from "./why/browse.ts";
export { explainIn, openCheckout } from "./why/explain.ts";
export { findItem, readBlob, splitText, type TreeItem } from "./why/git.ts";
export { explainBranch, explainCode, explainTrace } from "./why/index.ts";
export { describeRanges } from "./why/ranges.ts";
export { narrowTo } from "./why/relevance.ts";
export type {
  BranchExplanation,
  CodeEntry,
  CodeLocation,
  ExplainOptions,
  Explanation,
  FrameExplanation,
  LineRange,
} from "./why/types.ts";

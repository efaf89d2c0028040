export { readFrames } from "../why/trace/frames.ts";
export { commentsToShow, describeComment, describeRole, onlyCarried } from "./code.ts";
export {
  CONFLICT_ADVICE,
  checkWarnings,
  conflictAction,
  conflictBlock,
  conflictKey,
  conflictRef,
  conflictsAnswer,
  distinctConflicts,
} from "./conflicts.ts";
export {
  answerId,
  briefEntry,
  clipToTokens,
  entryHeading,
  labelledPoints,
  pointRows,
  usefulnessRank,
  wholeEntry,
} from "./entry.ts";
export { type AnswerFrame, escapeAsData, itemsThatFit, renderAnswer } from "./frame.ts";
export {
  CLOSEST,
  couldTryMeaning,
  type Lead,
  leadOf,
  meaningWarning,
  NO_ANSWER,
  NO_MATCH,
  stepLabel,
  trailRows,
  WEAK_MATCH,
  withoutWeakTail,
} from "./lead.ts";
export { byUsefulness, historyWarnings, listAnswer, listFooter } from "./list.ts";
export { entryNames, idWithCommit, linkedCommit, shortId, shortRef, shortSha } from "./names.ts";
export { asQuoted, describeConversation, isFromConversation } from "./origin.ts";
export {
  alreadySays,
  countMatches,
  type LabelledRow,
  orderedPoints,
  type PrintablePoint,
  pointsToShow,
} from "./points.ts";
export { fromRelevantSentence, isReasonRow } from "./relevant-part.ts";
export { searchAnswer } from "./search-answer.ts";
export { mayHold } from "./standing.ts";
export { estimateTokens, splitByTokens } from "./tokens.ts";
export { bearsOn, topicQueries } from "./topic.ts";
export { wrap } from "./wrap.ts";

export { readFrames } from "../why/trace/frames.ts";
export {
  briefEntry,
  clipToTokens,
  entryHeading,
  labelledPoints,
  pointRows,
  shortId,
  standing,
  wholeEntry,
} from "./entry.ts";
export { asData, type Frame, fitting, framed } from "./frame.ts";
export { historyWarnings, listAnswer, listFooter } from "./list.ts";
export {
  alreadySays,
  bugPoint,
  countMatches,
  decisionPoint,
  type LabelledRow,
  type PrintablePoint,
  pointsToShow,
} from "./points.ts";
export { estimateTokens, splitByTokens } from "./tokens.ts";
export { bearsOn } from "./topic-match.ts";
export { wrap } from "./wrap.ts";

export { readFrames } from "../why/trace/frames.ts";
export { bearsOn } from "./bearing.ts";
export { asData, type Frame, fitting, framed } from "./data.ts";
export { briefEntry, clipped, heading, rowsOf, shortId, standing, topicsOf, wholeEntry } from "./entry.ts";
export { listAnswer, restOfList, sourceNotes } from "./list.ts";
export { bugPoint, decisionPoint, matches, type Point, pointsOf, type Row, says } from "./points.ts";
export { estimateTokens, pieces } from "./tokens.ts";
export { wrap } from "./wrap.ts";

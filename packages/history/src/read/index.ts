export { readTime } from "./dates.ts";
export { derivedId, type NormalEntry, normaliseEntry, recordId } from "./entry.ts";
export { isDeeperThan } from "./json.ts";
export { MAX_LINE_BYTES, splitLines } from "./lines.ts";
export { readHistory, readRecords } from "./reader.ts";
export { ENDS_EARLY, type RawRecord, RecordScanner } from "./scanner.ts";

export { extractCommit } from "./commit.ts";
export type { CommitChanges } from "./diff/extractor.ts";
export { readChanges } from "./diff/read.ts";
export * from "./findings.ts";
export * from "./message/index.ts";

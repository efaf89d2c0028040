export { extractCommit } from "./commit.ts";
export { analysedFile } from "./diff/analysed.ts";
export { isCi } from "./diff/ci-files.ts";
export { isConfig } from "./diff/config-files.ts";
export type { CommitChanges } from "./diff/extractor.ts";
export { readChanges } from "./diff/read.ts";
export * from "./findings.ts";
export * from "./message/index.ts";

export { readDiffs } from "./many.ts";
export { readDiff } from "./read.ts";
export type { Diff, DiffLine, DiffOptions, FileChange, Hunk } from "./types.ts";

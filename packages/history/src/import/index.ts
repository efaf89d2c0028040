export { type GitImport, importGit } from "./git/import.ts";
export type { ImportOptions, OnProgress } from "./types.ts";

export { type AdrImport, importAdr } from "./adr/import.ts";
export { type GitImport, importGit } from "./git/import.ts";
export { type GithubImport, importGithub } from "./github/import.ts";
export type { ImportOptions, OnProgress } from "./types.ts";

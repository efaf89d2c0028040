export { importAdr } from "./adr/import.ts";
export { importGit } from "./git/import.ts";
export { importGithub } from "./github/import.ts";
export type { ImportOptions, OnProgress } from "./types.ts";

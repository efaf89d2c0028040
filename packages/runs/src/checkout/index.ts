export { Copies, type Copy } from "./copies.ts";
export { CommitRefused, FilesInTheWay } from "./errors.ts";
export { secretToCommit } from "./secrets.ts";
export { dirtyPaths } from "./start.ts";
export type { Start, Workspace } from "./types.ts";
export { cleanUpWorkspace, closeWorkspace, discardWorkspace, openWorkspace } from "./workspace.ts";

export { Copies, type Copy } from "./copies.ts";
export { CommitRefused, FilesInTheWay } from "./errors.ts";
export type { Start, Workspace } from "./types.ts";
export { closeWorkspace, discardWorkspace, openWorkspace } from "./workspace.ts";

export { Copies, type Copy } from "./copies.ts";
export { CommitRefused, FilesInTheWay } from "./errors.ts";
export type { Change, CommitRequest, Start, Workspace } from "./types.ts";
export { closeWorkspace, discardWorkspace, openWorkspace } from "./workspace.ts";

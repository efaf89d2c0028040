export { CommitRefused, FilesInTheWay } from "./errors.ts";
export type { Change, CommitRequest, Start, Workspace } from "./types.ts";
export { closeWorkspace, openWorkspace } from "./workspace.ts";

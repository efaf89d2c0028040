export { whyUncommittable } from "./blockers.ts";
export { sealCommit } from "./commit.ts";
export { hasRemote, readGitSettings } from "./context.ts";
export { sealRebase } from "./rebase.ts";
export type { Report } from "./report.ts";
export { pendingLinesAt } from "./rescue.ts";

export { requireRunRepo } from "./checkout/apply/apply-tree.ts";
export { enterBranch, unusedBranch } from "./checkout/apply/branch.ts";
export { secretToCommit } from "./checkout/apply/secrets.ts";
export { AgentCopies, type AgentCopy } from "./checkout/copies.ts";
export { CommitRefused, FilesInTheWay } from "./checkout/errors.ts";
export { readFileContent } from "./checkout/file-content.ts";
export { prepareLastingWorktree } from "./checkout/ignored-files/prepare.ts";
export { workFolder, workFolders } from "./checkout/locations.ts";
export { isInnerPath, lstatIfPresent, parentFolders } from "./checkout/paths.ts";
export { blobHash, blobId } from "./checkout/trees/blob-id.ts";
export { dirtyPaths, refuseDuringGitOperation } from "./checkout/trees/read-checkout.ts";
export { NO_HOOKS } from "./checkout/trees/store.ts";
export type { CheckoutStart, Workspace } from "./checkout/types.ts";
export { cleanUpWorkspace, closeWorkspace, discardWorkspace, openWorkspace } from "./checkout/workspace.ts";
export { listWorktrees } from "./checkout/worktree.ts";
export { askToApprove, type WantedCommand } from "./commands/approve.ts";
export { projectCommands } from "./commands/detect.ts";
export { executeCommand } from "./commands/execute.ts";
export { commandForTest } from "./commands/one-test.ts";
export { whyRefused } from "./commands/refusal.ts";
export { RUNNERS } from "./commands/runners.ts";
export { type CommandResult, commandResultSchema, type ProjectCommands } from "./commands/schema.ts";
export { trimOutput, withoutPasses } from "./commands/trim-output.ts";
export { defaultBranch, pushTarget, readGitSetting, unpublishedCommits } from "./github/branches.ts";
export { parseIssueRef, readIssue } from "./github/issues.ts";
export {
  canOpenPullRequest,
  openPullRequest,
  pullRequestStatus,
  relatedPullRequests,
} from "./github/pull-requests.ts";
export { NO_REMOTE, pushBranch } from "./github/push.ts";
export { leftByRuns } from "./left-by-runs.ts";
export { findWeakening } from "./weakened-tests/find-weakening.ts";
export { isTestFile } from "./weakened-tests/paths.ts";
export type { Weakening } from "./weakened-tests/types.ts";

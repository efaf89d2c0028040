export { acceptAnswers, forgetAnswers } from "./ahead.ts";
export { ancestorsAmong } from "./ancestry.ts";
export { currentBranch, headOf, headRef } from "./branch.ts";
export { type GitCommand, gitCommand, readGitCommand } from "./command-line.ts";
export { type Commit, commitHeader, commitMessage, commitTime, parseCommit } from "./commit.ts";
export { type CommitOptions, readCommitOptions } from "./commit-options.ts";
export { readDiffs } from "./diff/many.ts";
export { readDiff } from "./diff/read.ts";
export type { Diff, DiffLine, DiffOptions, FileChange, Hunk } from "./diff/types.ts";
export { GitError, NotARepository, NoWorkTree } from "./errors.ts";
export { complaintOf, type GhResult, runGh } from "./gh.ts";
export {
  type Cleanup,
  cleanMessage,
  cleanupOf,
  splitMessageFile,
  withoutSignOffs,
} from "./message-cleanup.ts";
export { ObjectReader } from "./objects.ts";
export { loadCommit, rebuildCommit } from "./rebuild.ts";
export { joinLastSteps, type ReflogStep, recentSteps } from "./reflog.ts";
export { findRepo, type Repo, repoAt } from "./repo.ts";
export { type GitOptions, git, gitRecords, runGit, runGitAttached, runGitSync, streamGit } from "./run.ts";
export { isOn, readSettings } from "./settings.ts";
export { ObjectStore } from "./store.ts";
export {
  diffFolder,
  editTree,
  FILE_MODE,
  folderSize,
  subtree,
  type TreeChange,
  type TreeEntry,
  treeFile,
} from "./tree.ts";

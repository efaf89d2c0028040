export { ancestorsAmong } from "./ancestry.ts";
export { currentBranch, headOf, headRef } from "./branch.ts";
export { type GitCommand, gitCommand, readGitCommand } from "./command-line.ts";
export { type Commit, commitHeader, commitMessage, commitTime, parseCommit } from "./commit.ts";
export { type CommitOptions, readCommitOptions } from "./commit-options.ts";
export { isOn, readSettings } from "./config.ts";
export { readDiff } from "./diff/read.ts";
export { readDiffs } from "./diff/read-many.ts";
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
export { ObjectReader } from "./object-reader.ts";
export { ObjectStore } from "./object-store.ts";
export { acceptAnswers, forgetAnswers } from "./prefetched.ts";
export { loadCommit, rebuildCommit } from "./rebuild-commit.ts";
export { joinLastSteps, type ReflogStep, recentSteps } from "./reflog.ts";
export { findRepo, type Repo, repoAt } from "./repo.ts";
export { type GitOptions, git, gitRecords, runGit, runGitAttached, runGitSync, streamGit } from "./run.ts";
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

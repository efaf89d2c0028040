export { ancestorsAmong } from "./ancestry.ts";
export { currentBranch, headRef, readHeadOid } from "./branch.ts";
export { type GitCommand, parseGitCommand, readGitCommand } from "./command-line.ts";
export { type Commit, commitHeader, commitMessage, commitTime, parseCommit } from "./commit.ts";
export { type CommitOptions, readCommitOptions } from "./commit-options.ts";
export { isOn, readGitConfig } from "./config.ts";
export { readDiff } from "./diff/read.ts";
export { readDiffs } from "./diff/read-many.ts";
export type { Diff, DiffLine, DiffOptions, FileChange, Hunk } from "./diff/types.ts";
export { GitError, NotARepository, NoWorkTree } from "./errors.ts";
export { type GhResult, ghErrorText, runGh } from "./gh.ts";
export {
  type Cleanup,
  cleanMessage,
  cleanupRulesFor,
  splitMessageFile,
  withoutSignOffs,
} from "./message-cleanup.ts";
export { ObjectReader } from "./object-reader.ts";
export { ObjectStore } from "./object-store.ts";
export { clearPrefetchedOutput, loadPrefetchedOutput } from "./prefetched.ts";
export { loadCommit, rebuildCommit } from "./rebuild-commit.ts";
export { joinLastReflogSteps, type ReflogStep, recentReflogSteps } from "./reflog.ts";
export { findRepo, type Repo, repoAt } from "./repo.ts";
export { type GitOptions, git, gitRecords, runGit, runGitAttached, runGitSync, streamGit } from "./run.ts";
export { shallowBoundary } from "./shallow.ts";
export {
  countFolderEntries,
  diffFolder,
  editTree,
  FILE_MODE,
  findSubtree,
  findTreeFile,
  listTree,
  type TreeChange,
  type TreeEntry,
} from "./tree.ts";

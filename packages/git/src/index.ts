export { currentBranch, headRef } from "./branch.ts";
export * from "./diff/index.ts";
export { errorCode, errorMessage, GitError, UserError } from "./errors.ts";
export { type GitObject, ObjectReader } from "./objects.ts";
export { findRepo, type Repo } from "./repo.ts";
export { type GitOptions, git, gitRecords, runGit, streamGit } from "./run.ts";

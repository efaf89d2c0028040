export { defaultBranch, pushTarget, unpublishedCommits } from "./branches.ts";
export { parseIssueRef, readIssue } from "./issues.ts";
export {
  canOpenPullRequest,
  openPullRequest,
  pullRequestStatus,
  relatedPullRequests,
} from "./pull-requests.ts";
export { NO_REMOTE, pushBranch } from "./push.ts";

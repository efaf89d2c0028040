export { defaultBranch, unpublishedCommits } from "./branches.ts";
export { parseIssueRef, readIssue } from "./issues.ts";
export {
  canOpenPullRequest,
  openPullRequest,
  pullRequestStatus,
  relatedPullRequests,
} from "./pull-requests.ts";
export { pushBranch } from "./push.ts";

export type { HostAccess } from "./access.ts";
export { defaultBranch, unpublishedCommits } from "./branches.ts";
export type { Check } from "./checks.ts";
export { type Issue, type IssueRef, parseIssueRef, readIssue } from "./issues.ts";
export {
  canOpenPullRequest,
  openPullRequest,
  type PullRequestStatus,
  pullRequestStatus,
  type RelatedPullRequest,
  relatedPullRequests,
} from "./pull-requests.ts";
export { type Push, pushBranch } from "./push.ts";

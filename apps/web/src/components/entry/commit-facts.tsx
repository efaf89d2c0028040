import type { FoundEntry } from "@whytrail/search";
import { shortSha } from "@/lib/format.ts";
import { PullRequestLink } from "./pull-request-link.tsx";

/** An entry's pull request and short commit id. */
export function CommitFacts({ entry: { git, pull_request: pull } }: { entry: FoundEntry }) {
  return (
    <>
      {pull && <PullRequestLink {...pull} />}
      {git.commit_sha && <span className="shrink-0 font-mono text-[11px]">{shortSha(git.commit_sha)}</span>}
    </>
  );
}

import type { FoundEntry } from "@whytrail/search";
import { shortSha } from "@/lib/format.ts";
import { PullRequestLink } from "./pull-request-link.tsx";

/** The end of a row of small facts. */
export function CommitFacts({ entry: { git, pull_request: pull } }: { entry: FoundEntry }) {
  return (
    <>
      {pull && <PullRequestLink {...pull} />}
      {git.commit_sha && <span className="shrink-0 font-mono text-[11px]">{shortSha(git.commit_sha)}</span>}
    </>
  );
}

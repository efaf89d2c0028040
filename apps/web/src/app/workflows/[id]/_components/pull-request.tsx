import type { PullRequestEvidence } from "@whytrail/workflow";
import { GitPullRequest } from "lucide-react";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { WebLink } from "@/components/ui/web-link.tsx";
import { momentLabel, shortSha } from "@/lib/format.ts";

const CHECKS: Record<
  NonNullable<PullRequestEvidence["pull_request"]>["checks"][number]["state"],
  [string, Tone]
> = {
  passed: ["Passed", "good"],
  failed: ["Failed", "bad"],
  pending: ["Pending", "warn"],
  cancelled: ["Cancelled", "warn"],
  skipped: ["Skipped", "neutral"],
};

export function PullRequest({
  evidence: { pull_request: pull, branch, read_at },
}: {
  evidence: PullRequestEvidence;
}) {
  if (!pull) return null;
  return (
    <PageSection title="Pull request" aside={`as the host gave it on ${momentLabel(read_at)}`}>
      <div className="overflow-clip rounded-lg border bg-raised">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-3">
          <GitPullRequest className="size-4 text-faint" />
          <span className="font-medium">
            <WebLink href={pull.url}>Pull request #{pull.number}</WebLink>
          </span>
          <Badge>{pull.state}</Badge>
          <code className="text-faint text-xs sm:ml-auto">
            {branch} at {shortSha(pull.head_sha)}
          </code>
        </p>
        <ul aria-label="Checks" className="divide-y">
          {pull.checks.map(({ name, state, url = "" }, at) => (
            <li key={at} className="grid grid-cols-[4.75rem_minmax(0,1fr)] justify-items-start px-4 py-2">
              <Badge tone={CHECKS[state][1]}>{CHECKS[state][0]}</Badge>
              <span>
                <WebLink href={url}>{name}</WebLink>
              </span>
            </li>
          ))}
          {pull.checks.length === 0 && <li className="px-4 py-2 text-faint">The host reports no checks.</li>}
        </ul>
      </div>
    </PageSection>
  );
}

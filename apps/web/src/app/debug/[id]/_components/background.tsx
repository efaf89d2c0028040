import type { DebugRecord } from "@whytrail/debug";
import { Cited } from "@/components/run/cited.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Terms } from "@/components/ui/terms.tsx";
import { WebLink } from "@/components/ui/web-link.tsx";
import { shortSha } from "@/lib/format.ts";
import { BulletList } from "./bullet-list.tsx";

/** What the investigation had to go on. */
export function Background({ record: { issue, history, environment, turns } }: { record: DebugRecord }) {
  const { commits = [], pull_requests = [], entries = [] } = history ?? {};
  const standIns = turns.flatMap(({ step, note }) => (note ? `${step}: ${note}` : []));
  const terms = {
    Issue: issue && <WebLink href={issue.url}>{issue.title || issue.id}</WebLink>,
    Commits:
      commits.length > 0 &&
      commits.map(({ sha, subject }) => (
        <p key={sha}>
          <code className="mr-1 text-faint text-xs">{shortSha(sha)}</code> {subject}
        </p>
      )),
    "Pull requests":
      pull_requests.length > 0 &&
      pull_requests.map(({ title, url }) => (
        <p key={url}>
          <WebLink href={url}>{title}</WebLink>
        </p>
      )),
    Environment:
      environment.length > 0 &&
      environment.map(({ name, value, ok }, at) => (
        <p key={at}>
          <span className="text-faint">{name}:</span> {value} {!ok && <Badge tone="warn">Check this</Badge>}
        </p>
      )),
    "Stand-ins": standIns.length > 0 && <BulletList lines={standIns} />,
  };
  return (
    <>
      <Cited cited={entries} title="Past bugs and decisions consulted" />
      {Object.values(terms).some(Boolean) && (
        <PageSection title="Background">
          <div className="rounded-lg border bg-raised p-4">
            <Terms terms={terms} />
          </div>
        </PageSection>
      )}
    </>
  );
}

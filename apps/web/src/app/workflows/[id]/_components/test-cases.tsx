import type { CaseResult, CaseResults } from "@whytrail/workflow";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { Disclosure } from "@/components/ui/disclosure.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";

const STATUSES: Record<CaseResult["status"], [string, Tone]> = {
  failed: ["Failed", "bad"],
  blocked: ["Blocked", "warn"],
  "not-run": ["Not run", "neutral"],
  skipped: ["Skipped", "neutral"],
  passed: ["Passed", "good"],
};

/** The worst first. `isStale` when the code has changed since, so that no pass looks current. */
export function TestCases({ results, isStale }: { results: CaseResults; isStale: boolean }) {
  const groups = Object.entries(STATUSES)
    .map(([status, look]) => ({ look, cases: results.cases.filter((one) => one.status === status) }))
    .filter(({ cases }) => cases.length > 0);
  const totals = groups.map(({ look: [label], cases }) => `${cases.length} ${label.toLowerCase()}`);
  if (groups.length === 0) return null;
  return (
    <PageSection
      title="Test cases"
      aside={[...totals, ...(isStale ? ["before the last change"] : [])].join(" · ")}
    >
      <ul aria-label="Test cases" className="divide-y rounded-lg border bg-raised">
        {groups.flatMap(({ look: [label, tone], cases }) =>
          cases.map(({ id, title, scope, reason, output }) => (
            <li key={id} className="grid grid-cols-[4.75rem_minmax(0,1fr)] px-4 py-2.5">
              <span className="flex">
                <Badge tone={isStale ? "neutral" : tone}>{label}</Badge>
              </span>
              <div className="space-y-0.5">
                <p className="flex flex-wrap items-baseline justify-between gap-x-3">
                  <span className="font-medium">
                    <Text>{title}</Text>
                  </span>
                  <span className="text-faint text-xs">
                    <code>{id}</code> · {scope}
                  </span>
                </p>
                {reason && (
                  <p className="text-soft">
                    <Text>{reason}</Text>
                  </p>
                )}
                {output && (
                  <Disclosure title="What it printed">
                    <pre className="whitespace-pre-wrap rounded-md border bg-sunken px-3 py-2 text-soft text-xs leading-5">
                      {output.trimEnd()}
                    </pre>
                  </Disclosure>
                )}
              </div>
            </li>
          )),
        )}
      </ul>
    </PageSection>
  );
}

import type { DebugRecord } from "@whytrail/debug";
import { X } from "lucide-react";
import { Markdown } from "@/components/run/markdown.tsx";
import { Notice } from "@/components/run/notice.tsx";
import { Link } from "@/components/ui/link.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Terms } from "@/components/ui/terms.tsx";
import { Text } from "@/components/ui/text.tsx";
import { debateHref } from "@/lib/routes.ts";
import { outcomeAppearance } from "../../_components/outcome.tsx";
import { BulletList } from "./bullet-list.tsx";

export function DebugVerdict({ record }: { record: DebugRecord }) {
  const { summary, blockers, debate } = record;
  // Say nothing twice: the title already says "Fixed", and the summary may quote a blocker.
  return (
    <Notice {...outcomeAppearance(record)}>
      <div className="first-letter:uppercase">
        <Markdown cited={record.history?.entries}>{summary.replace(/^Fixed, (and )?/, "")}</Markdown>
      </div>
      <BulletList lines={blockers.filter((blocker) => !summary.includes(blocker))} />
      {debate && (
        <Link href={debateHref(debate)} className="font-medium underline">
          Go to the debate
        </Link>
      )}
    </Notice>
  );
}

/** What a run that ended without a fix leaves for a person. */
export function Unresolved({ record: { account, escalation } }: { record: DebugRecord }) {
  return (
    <>
      {account && (
        <PageSection title="Ruled out">
          <div className="rounded-lg border bg-raised">
            <ul aria-label="Ruled out" className="divide-y">
              {account.ruled_out.map((line, at) => (
                <li key={at} className="flex gap-2.5 px-4 py-2.5">
                  <X className="mt-0.5 size-4 text-faint" />
                  <span>
                    <Text>{line}</Text>
                  </span>
                </li>
              ))}
            </ul>
            <div className="border-t px-4 py-3">
              <Terms terms={{ "That suggests": <Text>{account.suggests}</Text> }} />
            </div>
          </div>
        </PageSection>
      )}
      {escalation && (
        <PageSection title="For you to decide">
          <div className="rounded-lg border bg-raised p-4">
            <Terms
              terms={{
                Why: <Text>{escalation.reason}</Text>,
                "In conflict": escalation.checks.join(", "),
                Options: escalation.options.length > 0 && (
                  <BulletList
                    lines={escalation.options.map(({ option, tradeoff }) => `${option}: ${tradeoff}`)}
                  />
                ),
                Recommended: escalation.recommendation && <Text>{escalation.recommendation}</Text>,
              }}
            />
          </div>
        </PageSection>
      )}
    </>
  );
}

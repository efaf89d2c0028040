import type { DebugRecord, Delivery } from "@whytrail/debug";
import type { CitedEntries } from "@/components/run/entry-mentions.ts";
import { Markdown } from "@/components/run/markdown.tsx";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Terms } from "@/components/ui/terms.tsx";
import { Text } from "@/components/ui/text.tsx";
import { WebLink } from "@/components/ui/web-link.tsx";
import { shortSha } from "@/lib/format.ts";
import { BulletList } from "./bullet-list.tsx";

const PUSHES: Record<NonNullable<Delivery["push"]>["state"], string> = {
  pushed: "Pushed.",
  "not-asked": "Not pushed.",
  declined: "Not pushed, as you chose.",
  failed: "The push failed.",
};

export function HandOff({ record, cited }: { record: DebugRecord; cited: CitedEntries }) {
  const { handoff, delivery, review, simplification } = record;
  if (!handoff) return null;
  const said = (text: string) => text && <Markdown cited={cited}>{text}</Markdown>;
  const findings = review?.findings.map(
    ({ severity, text }) => `${severity === "must-fix" ? "Must fix" : "Suggestion"}: ${text}`,
  );
  return (
    <PageSection title="Hand-off">
      <div className="grid overflow-clip rounded-lg border bg-raised lg:grid-cols-[3fr_2fr]">
        <div className="min-w-0 p-4">
          <Terms
            terms={{
              Problem: said(handoff.problem),
              "Root cause": said(handoff.root_cause),
              Fix: said(handoff.fix),
              Tests: said(handoff.tests),
              Prevention: said(handoff.prevention),
              Simplified: simplification && said(simplification.reason),
              Review: review?.problem
                ? said(`No review took place. ${review.problem}`)
                : findings && (findings.length > 0 ? <BulletList lines={findings} /> : "No findings."),
              Confidence: <span className="capitalize">{handoff.confidence}</span>,
            }}
          />
        </div>
        <div className="min-w-0 bg-sunken p-4 max-lg:border-t lg:border-l">
          <DeliveryDetails {...delivery} />
        </div>
      </div>
    </PageSection>
  );
}

function DeliveryDetails({
  applied,
  files,
  branch,
  worktree,
  commit,
  not_committed,
  push,
  pull_request,
  no_pull_request,
}: Delivery) {
  const plain = (text: string | undefined) =>
    text && (
      <span className="text-soft">
        <Text>{text}</Text>
      </span>
    );
  return (
    <Terms
      terms={{
        Files: applied
          ? files.map((path) => (
              <code key={path} className="block text-xs leading-5">
                {path}
              </code>
            ))
          : plain("The fix is not applied."),
        Branch: branch && <Copyable label="Copy the branch's name" text={branch} />,
        Commit: commit ? (
          <Copyable label="Copy the commit's SHA" text={commit} shown={shortSha(commit)} />
        ) : (
          plain(not_committed && `None. ${not_committed}`)
        ),
        Worktree: worktree && <Copyable label="Copy the worktree's path" text={worktree} />,
        Remote: push && plain(`${PUSHES[push.state]} ${push.reason ?? ""}`),
        "Pull request": pull_request ? (
          <WebLink href={pull_request}>{pull_request}</WebLink>
        ) : (
          plain(no_pull_request && `None. ${no_pull_request}`)
        ),
      }}
    />
  );
}

function Copyable({ label, text, shown = text }: { label: string; text: string; shown?: string }) {
  return (
    <span className="flex items-start gap-1">
      <code className="text-xs leading-5">{shown}</code>
      <CopyButton label={label} text={text} />
    </span>
  );
}

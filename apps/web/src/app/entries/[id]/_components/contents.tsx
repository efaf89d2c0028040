import { type Decision, hasReason, type Test } from "@whytrail/history";
import type { FoundEntry } from "@whytrail/search";
import { alreadySays } from "@whytrail/search/answer";
import { FileLinks } from "@/components/entry/file-links.tsx";
import { EntryFindings } from "@/components/entry/findings.tsx";
import { SourceBadge } from "@/components/entry/reason-source.tsx";
import { Badge, type Tone } from "@/components/ui/badge.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { isDiagnosed } from "@/lib/headline.ts";
import { StatedDecision } from "./stated-decision.tsx";

const CARD = "divide-y rounded-lg border bg-raised shadow-xs";

/** A noted decision has a status even when it gives no reason. */
export const standsOut = (decision: Decision): boolean => hasReason(decision) || decision.source === "note";

export function Contents({ entry }: { entry: FoundEntry }) {
  const said = entry.decisions.filter(standsOut);
  const facts = entry.decisions.filter((decision) => !standsOut(decision));
  // A bug that only repeats the heading says nothing.
  const bugs = entry.bugs.filter(
    (bug) => isDiagnosed(bug) || bug.fix || !alreadySays(entry.summary, bug.symptom),
  );
  const others = Object.entries(entry.extras ?? {}).filter(([name]) => !isShownElsewhere(name, entry));
  return (
    <>
      {said.length > 0 && (
        <PageSection title={entry.standalone === "abandoned" ? "What was tried" : "Decisions"}>
          <div className={CARD}>
            {said.map((decision, at) => (
              <StatedDecision key={at} decision={decision} />
            ))}
          </div>
        </PageSection>
      )}
      {bugs.length > 0 && (
        <PageSection title="Bugs">
          <div className={CARD}>
            <EntryFindings bugs={bugs} />
          </div>
        </PageSection>
      )}
      {facts.length > 0 && (
        <PageSection title="Facts" aside="what changed, with no reason given">
          <div className={CARD}>
            {facts.map((fact, at) => (
              <FactRow key={at} fact={fact} />
            ))}
          </div>
        </PageSection>
      )}
      {entry.tests.length > 0 && (
        <PageSection title="Tests">
          <div className={CARD}>
            {entry.tests.map((test) => (
              <TestRow key={JSON.stringify(test)} test={test} />
            ))}
          </div>
        </PageSection>
      )}
      {others.length > 0 && (
        <PageSection title="Other fields" aside="written by another tool">
          <pre className={`${CARD} whitespace-pre-wrap p-4 text-soft text-xs leading-5`}>
            {JSON.stringify(Object.fromEntries(others), null, 2)}
          </pre>
        </PageSection>
      )}
    </>
  );
}

/** Whether an imported extra field is already on the page, in the commit's message or the pull request's link. */
function isShownElsewhere(name: string, { git, pull_request }: FoundEntry): boolean {
  return Boolean(
    (name === "rest_of_message" && git.commit_sha) || (name === "pull_request" && pull_request?.url),
  );
}

function FactRow({ fact }: { fact: Decision }) {
  const { title, tradeoffs, assumptions, side_effects, risk, files } = fact;
  return (
    <div className="flex flex-wrap justify-between gap-x-4 px-4 py-2">
      <div className="min-w-0 flex-1 basis-64 py-0.5">
        <Text>{title}</Text>
        <p className="whitespace-pre-wrap text-faint text-xs leading-5">
          {[...tradeoffs, ...assumptions, ...side_effects, risk && `Risk: ${risk}`]
            .filter(Boolean)
            .join("\n")}
        </p>
      </div>
      <div className="flex min-w-0 items-start gap-3">
        <div className="min-w-0 sm:max-w-64">{files && <FileLinks files={files} shown={1} />}</div>
        <span className="flex pt-0.5">
          <SourceBadge from={fact} />
        </span>
      </div>
    </div>
  );
}

function TestRow({ test: { command, result, coverage, files } }: { test: Test }) {
  const tone: Tone = /^pass(ed)?$/i.test(result) ? "good" : /^fail(ed)?$/i.test(result) ? "bad" : "neutral";
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1 px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-48">
        {command && <code className="text-xs">{command}</code>}
        {files && <FileLinks files={files} />}
        {coverage && <p className="text-faint text-xs">Coverage: {coverage}</p>}
      </div>
      {result.length > 24 ? (
        <p className="text-soft">{result}</p>
      ) : (
        <Badge tone={tone}>{result.replaceAll("_", " ") || "no result"}</Badge>
      )}
    </div>
  );
}

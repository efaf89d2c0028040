import { listArtifacts, type RunHome } from "@whytrail/engine";
import { latestResult, type ReviewStatus, reviewDocument, reviewKind } from "@whytrail/review";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Cited } from "@/components/run/cited.tsx";
import { Markdown } from "@/components/run/markdown.tsx";
import { RunPage } from "@/components/run/run-page.tsx";
import { WholeTopic } from "@/components/run/topic.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { exportHref } from "@/lib/routes.ts";
import { ReviewVerdict } from "../../_components/review-outcome.tsx";
import { TYPE_LABELS } from "../../_components/topic-types.ts";
import { ReviewActions } from "./review-actions.tsx";
import { ReviewItems } from "./review-points.tsx";
import { ReviewRounds } from "./review-rounds.tsx";

/** Not a component, so that a stored run that does not fit throws where the page can say so. */
export function reviewView(home: RunHome, status: ReviewStatus): ReactNode {
  const { state: run, review, standing } = status;
  const { id } = run;
  const result = latestResult(home, status);
  const document = reviewDocument(home, status);
  const files = listArtifacts(home, id).filter((name) => name.endsWith(".md"));
  return (
    <RunPage
      run={run}
      back={{ href: "/debates", label: "Debates" }}
      record={result && reviewKind.notes(result).length > 0 ? "Record as decision" : undefined}
      actions={<ReviewActions {...status} />}
      facts={{
        Review: review.type ? TYPE_LABELS[review.type] : undefined,
        Rounds: `${review.rounds.length} of ${review.max_rounds}`,
        Topic: standing === "set-aside" ? "Set aside" : undefined,
      }}
      notices={
        <>
          <WholeTopic topic={review.input.topic} title={run.title} />
          {result && (
            <ReviewVerdict result={result}>
              {result.notices.map((notice) => (
                <p key={notice} className="mt-1 text-xs">
                  <Text>{notice}</Text>
                </p>
              ))}
            </ReviewVerdict>
          )}
        </>
      }
    >
      {review.reviewed && (
        <PageSection title="What was reviewed">
          <ul aria-label="What was reviewed" className="flex flex-wrap gap-2">
            {[...new Set(review.reviewed)].map((line) => (
              <li key={line} className="min-w-0 rounded-md border bg-raised px-2.5 py-1 text-soft text-xs">
                <Text>{line}</Text>
              </li>
            ))}
          </ul>
        </PageSection>
      )}
      {result && <ReviewItems agreed={result.consensus_items} pending={result.pending_items} />}
      <ReviewRounds run={run} review={review} />
      <Cited cited={review.cited} />
      {files.length > 0 && (
        <PageSection title="Documents">
          <div className="rounded-lg border bg-raised">
            <div className="flex flex-wrap gap-x-5 px-4 py-2">
              {files.map((name) => (
                <a
                  key={name}
                  href={exportHref(id, name)}
                  download
                  className="flex h-6 items-center gap-1.5 font-mono text-xs hover:text-accent"
                >
                  <Download className="size-3.5 text-faint" /> {name}
                </a>
              ))}
            </div>
            {document && (
              <article aria-label={document.name} className="border-t p-4 md:p-6">
                <Markdown cited={review.cited}>{document.text}</Markdown>
              </article>
            )}
          </div>
        </PageSection>
      )}
    </RunPage>
  );
}

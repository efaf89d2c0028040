import { loadRoster } from "@whytrail/agents";
import { openReview } from "@whytrail/review";
import { MessagesSquare } from "lucide-react";
import { NoAgent } from "@/components/run/no-agent.tsx";
import { RunListView } from "@/components/run/run-list.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, PageSection } from "@/components/ui/page.tsx";
import { Empty, ProblemAlert, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { findEntryDetail } from "@/lib/entries.ts";
import { headline } from "@/lib/headline.ts";
import { type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { pageOfRuns } from "@/lib/runs/list.ts";
import { debateBadge } from "../_components/debate-outcome.tsx";
import { reviewBadge } from "../_components/review-outcome.tsx";
import { DebateFields, ReviewFields } from "./_components/fields.tsx";
import { OpenReview } from "./_components/open-review.tsx";
import { StartDebateForm } from "./_components/start-form.tsx";

export const metadata = { title: "Debates" };

export default async function DebatesPage({ searchParams }: { searchParams: SearchParams }) {
  return withLoading(debatesView(await searchParams), { title: "Debates", label: "Reading the runs." });
}

async function debatesView(params: Awaited<SearchParams>) {
  const { value, reason } = await attempt(async () => {
    const repo = await repoToRead();
    const home = dashboardRunHome(repo);
    const detail =
      typeof params.entry === "string" ? await findEntryDetail(repo.root, params.entry) : undefined;
    return { home, list: pageOfRuns(home, ["debate", "review"], toPage(params.page)), entry: detail?.entry };
  });
  if (!value) return <ProblemPage page="Debates" message={reason} />;

  const { home, list, entry } = value;
  const roster = await attempt(async () => loadRoster(home.env).agents.map(({ name }) => name));
  const { value: open } = await attempt(async () => openReview(home));
  const agents = roster.value;
  const about = entry && { id: entry.context_id, title: headline(entry) };
  const place = `${params.start} ${about?.id}`;
  return (
    <Page>
      <PageHeader title="Debates">Have models argue it out before you build it.</PageHeader>
      {roster.reason && <ProblemAlert title="Your agents cannot be read" message={roster.reason} />}
      {agents?.length === 0 && <NoAgent />}
      {agents && agents.length > 0 && (
        <StartDebateForm
          key={place}
          place={place}
          first={params.start === "review" ? "Review" : "Debate"}
          focused={Boolean(params.start ?? about)}
          fields={{
            Debate: <DebateFields agents={agents} about={about} />,
            Review: <ReviewFields agents={agents} />,
          }}
          openReview={open && <OpenReview run={open.state} />}
        />
      )}
      <PageSection title="Debates and reviews">
        <RunListView
          list={list}
          path="/debates"
          outcome={(run) => (run.kind === "debate" ? debateBadge(run) : reviewBadge(run))}
          empty={
            <Empty
              icon={MessagesSquare}
              title="Nothing has been debated yet"
              hint="Runs from this page, `whytrail debate` and `whytrail review` are listed here."
            />
          }
        />
      </PageSection>
    </Page>
  );
}

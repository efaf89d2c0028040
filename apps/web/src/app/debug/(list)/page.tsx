import { loadRoster } from "@whytrail/agents";
import { Bug } from "lucide-react";
import { NoAgent } from "@/components/run/no-agent.tsx";
import { RunListView } from "@/components/run/run-list.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, PageSection } from "@/components/ui/page.tsx";
import { Empty, ProblemAlert, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { pageOfRuns } from "@/lib/runs/list.ts";
import { outcomeBadge } from "../_components/outcome.tsx";
import { DebugStartForm } from "./_components/start-form.tsx";

export const metadata = { title: "Debug" };

export default async function DebugPage({ searchParams }: { searchParams: SearchParams }) {
  return withLoading(debugRunsView(await searchParams), { title: "Debug", label: "Reading the runs." });
}

async function debugRunsView(params: Awaited<SearchParams>) {
  const { value, reason } = await attempt(async () => {
    const home = dashboardRunHome(await repoToRead());
    return { home, list: pageOfRuns(home, ["debug"], toPage(params.page)) };
  });
  if (!value) return <ProblemPage page="Debug" message={reason} />;

  const roster = await attempt(async () => loadRoster(value.home.env).agents.map(({ name }) => name));
  const agents = roster.value;
  return (
    <Page>
      <PageHeader title="Debug">Find the cause, watch a test fail, then fix it.</PageHeader>
      {roster.reason && <ProblemAlert title="Your agents cannot be read" message={roster.reason} />}
      {agents?.length === 0 && <NoAgent />}
      {agents && agents.length > 0 && <DebugStartForm agents={agents} focused={Boolean(params.start)} />}
      <PageSection title="Debug runs">
        <RunListView
          list={value.list}
          path="/debug"
          outcome={outcomeBadge}
          empty={
            <Empty
              icon={Bug}
              title="Nothing has been debugged yet"
              hint="Runs from this page and `whytrail debug` are listed here."
            />
          }
        />
      </PageSection>
    </Page>
  );
}

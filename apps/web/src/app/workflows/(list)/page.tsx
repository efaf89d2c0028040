import { loadRoster } from "@whytrail/agents";
import { Workflow } from "lucide-react";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, PageSection } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { Empty, ProblemAlert, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { pageOf, type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { readWorkflowList } from "@/lib/workflows/read.ts";
import { withShortPaths } from "@/lib/workflows/short-paths.ts";
import { Damaged } from "../_components/damaged.tsx";
import { FollowFiles } from "../_components/follow-files.tsx";
import { StartWorkflowForm } from "./_components/start-form.tsx";
import { WorkflowRow } from "./_components/workflow-row.tsx";

export const metadata = { title: "Workflows" };

const SIZE = 20;

export default async function WorkflowsPage({ searchParams }: { searchParams: SearchParams }) {
  return withLoading(workflowsView(await searchParams), {
    title: "Workflows",
    label: "Reading the workflows.",
  });
}

async function workflowsView(params: Awaited<SearchParams>) {
  const { value: repo, reason } = await attempt(repoToRead);
  if (!repo) return <ProblemPage page="Workflows" message={reason} />;

  const list = await readWorkflowList(repo);
  const roster = await attempt(async () => loadRoster(dashboardRunHome(repo).env).agents.length);
  const { items, ...paging } = pageOf(list.value?.workflows ?? [], toPage(params.page), SIZE);
  return (
    <Page>
      <FollowFiles revision={list.revision} />
      <PageHeader title="Workflows">From a goal to a pull request, in five gated phases.</PageHeader>
      <StartWorkflowForm hasAgents={roster.value !== 0} focused={Boolean(params.start)} />
      <PageSection title="All workflows">
        <div className="space-y-3">
          {list.reason && <ProblemAlert title="The workflows cannot be read" message={list.reason} />}
          {list.value && <Damaged damaged={list.value.damaged} />}
          {list.value?.damaged.length === 0 && paging.total === 0 && (
            <Empty
              icon={Workflow}
              title="No workflow has been started"
              hint="Those from this page, from `whytrail workflow start` and from your teammates are listed here."
            />
          )}
          {items.length > 0 && (
            <ul aria-label="Workflows" className="divide-y rounded-lg border bg-raised">
              {items.map((workflow) => (
                <li key={workflow.id}>
                  <WorkflowRow workflow={withShortPaths(workflow)} />
                </li>
              ))}
            </ul>
          )}
          <Pager label="Pages of workflows" {...paging} href={(to) => `/workflows?page=${to}`} />
        </div>
      </PageSection>
    </Page>
  );
}

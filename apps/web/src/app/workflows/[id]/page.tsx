import { findWorkflow, WorkflowNotFound } from "@whytrail/workflow";
import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { cache } from "react";
import { withLoading } from "@/components/ui/loading.tsx";
import { ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import type { SearchParams } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { readWorkflowPage } from "@/lib/workflows/read.ts";
import { workflowTitle } from "@/lib/workflows/title.ts";
import { FollowFiles } from "../_components/follow-files.tsx";
import { WorkflowDetail } from "./_components/workflow-detail.tsx";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

const lookUp = cache((id: string, phase: string) =>
  attempt(async () => {
    const of = { id: decodeURIComponent(id), phase };
    return { of, page: await readWorkflowPage(await repoToRead(), of.id, phase) };
  }),
);

async function read({ params, searchParams }: Props) {
  return lookUp((await params).id, String((await searchParams).phase ?? ""));
}

export async function generateMetadata(props: Props) {
  return { title: workflowTitle((await read(props)).value?.page.value?.workflow.goal ?? "Workflows") };
}

export default async function WorkflowPage(props: Props) {
  // A page that is open already gets no 404: its workflow comes back with its branch, and the page follows that.
  const isOpen = (await headers()).get("sec-fetch-dest") === "empty";
  if (!isOpen && (await isUnknown((await props.params).id))) notFound();
  return withLoading(workflowView(props), { title: "Workflows", label: "Reading the workflow." });
}

/** False for one that is damaged, whose page says what is wrong. */
async function isUnknown(id: string): Promise<boolean> {
  const { value } = await attempt(async () =>
    findWorkflow(dashboardRunHome(await repoToRead()), decodeURIComponent(id)).then(
      () => false,
      (error: unknown) => error instanceof WorkflowNotFound,
    ),
  );
  return value ?? false;
}

async function workflowView(props: Props) {
  const { value, reason } = await read(props);
  if (!value) return <ProblemPage page="Workflows" message={reason} />;
  const { of, page } = value;
  return (
    <>
      <FollowFiles of={of} revision={page.revision} />
      {page.value ? (
        <WorkflowDetail {...page.value} />
      ) : (
        <ProblemPage page="Workflows" message={page.reason} />
      )}
    </>
  );
}

import { cache } from "react";
import { ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import type { SearchParams } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { readWorkflowPage } from "@/lib/workflows/read.ts";
import { titleOf } from "@/lib/workflows/title.ts";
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
  return { title: titleOf((await read(props)).value?.page.value?.workflow.goal ?? "Workflows") };
}

export default async function WorkflowPage(props: Props) {
  const { value, problem } = await read(props);
  if (!value) return <ProblemPage page="Workflows" message={problem} />;
  const { of, page } = value;
  // No 404 for a missing one: it comes back when its branch is checked out, and the page follows that.
  return (
    <>
      <FollowFiles of={of} revision={page.revision} />
      {page.value ? (
        <WorkflowDetail {...page.value} />
      ) : (
        <ProblemPage page="Workflows" message={page.problem} />
      )}
    </>
  );
}

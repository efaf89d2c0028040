import { notFound } from "next/navigation";
import { cache } from "react";
import { READING_HISTORY, withLoading } from "@/components/ui/loading.tsx";
import { ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { findEntryDetail, readOverview } from "@/lib/entries.ts";
import { entrySummary } from "@/lib/headline.ts";
import { type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { EntryView } from "./_components/entry-view.tsx";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

const lookUp = cache((id: string) =>
  attempt(async () => {
    const { root } = await repoToRead();
    const { capturing } = await readOverview(root);
    return { capturing, detail: await findEntryDetail(root, decodeURIComponent(id)) };
  }),
);

export async function generateMetadata({ params }: Props) {
  const detail = (await lookUp((await params).id)).value?.detail;
  return { title: detail ? entrySummary(detail.entry) : "Entry" };
}

export default async function EntryDetailPage({ params, searchParams }: Props) {
  const view = entryView((await params).id, toPage((await searchParams).page));
  // Wait longer than usual: only the index can tell that an id is wrong, and once the loading state is sent the
  // status cannot be 404.
  return withLoading(view, { title: "Entry", label: READING_HISTORY, patienceMs: 1000 });
}

async function entryView(id: string, page: number) {
  const { value, reason } = await lookUp(id);
  if (!value) return <ProblemPage page="Entry" message={reason} />;
  if (!value.detail) notFound();
  return <EntryView detail={value.detail} capturing={value.capturing} page={page} />;
}

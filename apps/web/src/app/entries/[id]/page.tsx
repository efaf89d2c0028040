import { setTimeout } from "node:timers/promises";
import { notFound } from "next/navigation";
import { cache, Suspense } from "react";
import { Page } from "@/components/ui/page.tsx";
import { Loading, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { getEntry, readOverview } from "@/lib/entries.ts";
import { summaryOf } from "@/lib/headline.ts";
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
    return { capturing, detail: await getEntry(root, decodeURIComponent(id)) };
  }),
);

export async function generateMetadata({ params }: Props) {
  const detail = (await lookUp((await params).id)).value?.detail;
  return { title: detail ? summaryOf(detail.entry) : "Entry" };
}

export default async function EntryPage({ params, searchParams }: Props) {
  const { id } = await params;
  const entry = <Entry id={id} page={toPage((await searchParams).page)} />;
  // Streaming fixes the status at 200, so only a slow index gets the loading state, and a wrong id still gets 404.
  const quick = await Promise.race([lookUp(id), setTimeout(1000)]);
  if (quick?.value && !quick.value.detail) notFound();
  const loading = (
    <Page wide>
      <Loading label="Reading the history. A long one takes a while the first time." rows={3} />
    </Page>
  );
  return <Suspense fallback={loading}>{entry}</Suspense>;
}

async function Entry({ id, page }: { id: string; page: number }) {
  const { value, problem } = await lookUp(id);
  if (!value) return <ProblemPage page="Entry" message={problem} />;
  if (!value.detail) notFound();
  return <EntryView detail={value.detail} capturing={value.capturing} page={page} />;
}

import { hasRun, readRun } from "@whytrail/runs";
import { reviewStatus } from "@whytrail/runs/review";
import { notFound } from "next/navigation";
import { cache } from "react";
import { ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { repoToRead } from "@/lib/repo.ts";
import { runHome } from "@/lib/runs/home.ts";
import { debateView } from "./_components/debate-view.tsx";
import { reviewView } from "./_components/review-view.tsx";

interface Props {
  params: Promise<{ id: string }>;
}

const lookUp = cache((id: string) =>
  attempt(async () => {
    const home = runHome(await repoToRead());
    if (!/^(debate|review)-/.test(id) || !hasRun(home, id)) notFound();
    if (id.startsWith("review-")) {
      const status = reviewStatus(home, id);
      return { title: status.state.title, view: reviewView(home, status) };
    }
    const run = readRun(home, id);
    return { title: run.title, view: debateView(run) };
  }),
);

export async function generateMetadata({ params }: Props) {
  return { title: (await lookUp((await params).id)).value?.title ?? "Debates" };
}

export default async function DebatePage({ params }: Props) {
  const { value, problem } = await lookUp((await params).id);
  return value ? value.view : <ProblemPage page="Debates" message={problem} />;
}

import { hasRun, readRun } from "@whytrail/runs";
import { notFound } from "next/navigation";
import { cache } from "react";
import { ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { repoToRead } from "@/lib/repo.ts";
import { runHome } from "@/lib/runs/home.ts";
import { debugView } from "./_components/debug-view.tsx";

interface Props {
  params: Promise<{ id: string }>;
}

const lookUp = cache((id: string) =>
  attempt(async () => {
    const home = runHome(await repoToRead());
    if (!id.startsWith("debug-") || !hasRun(home, id)) notFound();
    const run = readRun(home, id);
    return { title: run.title, view: debugView(run) };
  }),
);

export async function generateMetadata({ params }: Props) {
  return { title: (await lookUp((await params).id)).value?.title ?? "Debug" };
}

export default async function DebugRunPage({ params }: Props) {
  const { value, problem } = await lookUp((await params).id);
  return value ? value.view : <ProblemPage page="Debug" message={problem} />;
}

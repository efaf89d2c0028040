import { hasRun, type RunHome } from "@whytrail/engine";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { attempt } from "@/lib/attempt.ts";
import { repoToRead } from "@/lib/repo.ts";
import { dashboardRunHome } from "@/lib/runs/home.ts";
import { withLoading } from "../ui/loading.tsx";
import { ProblemPage } from "../ui/states.tsx";

interface Props {
  params: Promise<{ id: string }>;
}

type Read = (home: RunHome, id: string) => { title: string; view: ReactNode };

/**
 * The page and its title, for runs of these kinds. Any other id gets 404, before anything is streamed. For a new kind of
 * run, put a server component inside `RunPage` and export the page from this. The parts that run pages share are in this
 * folder.
 */
export function runPageRoute(name: string, kinds: string[], read: Read) {
  const find = cache((id: string) =>
    attempt(async () => {
      const home = dashboardRunHome(await repoToRead());
      if (!kinds.some((kind) => id.startsWith(`${kind}-`)) || !hasRun(home, id)) notFound();
      return home;
    }),
  );
  const lookUp = cache(async (id: string) => {
    const found = await find(id);
    return found.ok ? attempt(async () => read(found.value, id)) : found;
  });
  const view = async (id: string) => {
    const { value, reason } = await lookUp(id);
    return value ? value.view : <ProblemPage page={name} message={reason} />;
  };
  return {
    async generateMetadata({ params }: Props) {
      return { title: (await lookUp((await params).id)).value?.title ?? name };
    },
    async Page({ params }: Props) {
      const { id } = await params;
      await find(id);
      return withLoading(view(id), { title: name, label: "Reading the run." });
    },
  };
}

import { basename } from "node:path";
import { currentBranch } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { GitBranch } from "lucide-react";
import { headers } from "next/headers";
import { type ReactNode, Suspense } from "react";
import { attempt } from "@/lib/attempt.ts";
import { hashPageData } from "@/lib/hash-page-data.ts";
import { repoToRead } from "@/lib/repo.ts";
import { readRevision } from "@/lib/revision.ts";
import type { Theme } from "@/lib/theme.ts";
import { TabMemoryProvider } from "../ui/tab-memory.tsx";
import { CommandMenu } from "./command-menu.tsx";
import { ConflictWatch } from "./conflict-watch.tsx";
import { LiveStatus } from "./live-status.tsx";
import { Navigation } from "./navigation.tsx";
import { Shortcuts } from "./shortcuts.tsx";
import { ThemeSwitch } from "./theme-switch.tsx";

export async function Shell({ theme, children }: { theme: Theme; children: ReactNode }) {
  const modifier = /Mac|iPhone|iPad/.test((await headers()).get("user-agent") ?? "") ? "⌘" : "Ctrl";
  const { value: repo } = await attempt(repoToRead);
  return (
    <div className="min-h-dvh md:grid md:grid-cols-[14rem_minmax(0,1fr)]">
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-md border bg-raised px-3 py-2 not-focus:sr-only"
      >
        Skip to content
      </a>
      <header className="top-0 z-20 flex items-center gap-1 bg-canvas p-2 max-md:flex-wrap max-md:gap-y-2 max-md:border-b sm:sticky md:h-dvh md:flex-col md:items-stretch md:gap-3 md:border-r md:p-3">
        <Project />
        <div className="max-md:order-1 max-md:ml-auto">
          <CommandMenu modifier={modifier} />
        </div>
        <Navigation />
        <div className="flex items-center max-md:order-2 md:mt-auto">
          <Suspense>
            <LiveStatusLoader />
          </Suspense>
          <span className="ml-auto flex">
            <Shortcuts modifier={modifier} />
            <ThemeSwitch initial={theme} />
          </span>
        </div>
      </header>
      <main id="content" tabIndex={-1} className="outline-none">
        <Suspense>
          <ConflictWatch />
        </Suspense>
        <TabMemoryProvider project={hashPageData(repo?.root ?? "")}>{children}</TabMemoryProvider>
      </main>
    </div>
  );
}

async function Project() {
  const { value: repo } = await attempt(repoToRead);
  const { value: branch } = await attempt(
    async () => repo && projectRedactor(repo).text((await currentBranch(repo)) ?? "detached HEAD"),
  );
  return (
    <div className="flex shrink-0 items-center gap-2.5 px-1 md:h-10">
      <img src="/icon.svg" alt="whytrail" className="size-7" />
      <div className="min-w-0 max-md:max-w-44">
        <p className="truncate font-semibold leading-4.5">{repo ? basename(repo.root) : "whytrail"}</p>
        {branch && (
          <p className="flex items-center gap-1 text-faint text-xs">
            <GitBranch className="size-3" />
            <span title={branch} className="truncate">
              {branch}
            </span>
          </p>
        )}
      </div>
    </div>
  );
}

async function LiveStatusLoader() {
  const { value } = await attempt(async () => readRevision(await repoToRead()));
  return <LiveStatus revision={value ?? ""} />;
}

import { counted } from "@whytrail/system/wording";
import { CircleCheck } from "lucide-react";
import { StartCapturing } from "@/components/entry/start-capturing.tsx";
import { UnreadableLines } from "@/components/entry/unreadable-lines.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { Empty, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { readConflicts } from "@/lib/conflicts/read.ts";
import { readOverview } from "@/lib/entries.ts";
import { pageOf, type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { ConflictCard } from "./_components/conflict-card.tsx";
import { Dismissals } from "./_components/dismissals.tsx";

export const metadata = { title: "Conflicts" };
const SIZE = 20;

export default async function ConflictsPage({ searchParams }: { searchParams: SearchParams }) {
  const { page, dismissed } = await searchParams;
  return withLoading(conflictsView(toPage(page), toPage(dismissed)), {
    title: "Conflicts",
    label: "Checking your uncommitted work.",
  });
}

async function conflictsView(page: number, dismissedPage: number) {
  const { value, reason } = await attempt(async () => {
    const repo = await repoToRead();
    return { root: repo.root, overview: await readOverview(repo.root), found: await readConflicts(repo) };
  });
  if (!value) return <ProblemPage page="Conflicts" message={reason} />;
  const { root, overview, found } = value;
  if (!found.ok) return <ProblemPage page="Conflicts" message={found.reason} />;

  const { open, unreadFiles, dismissals } = found.value;
  const { items, ...paging } = pageOf([...new Set(open.map(({ decision_id }) => decision_id))], page, SIZE);
  return (
    <Page>
      <PageHeader title="Conflicts">
        {overview.unread
          ? "Older commits are still being read, so more may appear."
          : "Your uncommitted work, held against the decisions in force."}
      </PageHeader>
      {!overview.capturing && open.length > 0 && (
        <StartCapturing>
          After one command, you can supersede a decision or dismiss a conflict.
        </StartCapturing>
      )}
      <UnreadableLines lines={overview.unreadable} />
      {unreadFiles.length > 0 && (
        <p className="mb-5 rounded-lg border border-warn/30 bg-warn-wash px-4 py-2.5">
          {counted(unreadFiles.length, "changed file was", "changed files were")} too large or unreadable, and
          not checked: <code className="text-xs">{unreadFiles.slice(0, 5).join(", ")}</code>
          {unreadFiles.length > 5 && "…"}
        </p>
      )}
      {open.length === 0 ? (
        <Empty
          icon={CircleCheck}
          title="No conflicts were found"
          hint="One appears here when an edit brings in a rejected option, undoes a decision, or brings back a reverted change."
        >
          <Link href="/in-force" className={buttonClass()}>
            See what is in force
          </Link>
        </Empty>
      ) : (
        <ul aria-label="Conflicts" className="space-y-4">
          {items.map((id) => (
            <ConflictCard
              key={id}
              root={root}
              conflicts={open.filter(({ decision_id }) => decision_id === id)}
              capturing={overview.capturing}
            />
          ))}
        </ul>
      )}
      <Pager label="Pages of conflicts" {...paging} href={(to) => `/conflicts?page=${to}`} />
      <Dismissals root={root} dismissals={dismissals} page={dismissedPage} />
    </Page>
  );
}

import type { EntryPage } from "@whytrail/search";
import { meaningWarning } from "@whytrail/search/answer";
import { counted } from "@whytrail/system/wording";
import { redirect } from "next/navigation";
import { RememberList } from "@/components/entry/last-list.tsx";
import { StartCapturing } from "@/components/entry/start-capturing.tsx";
import { UnreadableLines } from "@/components/entry/unreadable-lines.tsx";
import { READING_HISTORY, withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { ProblemAlert, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { findEntriesSoFar, getActivitySoFar, readOverview, withExactAuthor } from "@/lib/entries.ts";
import { meaningStage } from "@/lib/meaning.ts";
import { lastPage, type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { ActivityChart } from "./_components/activity.tsx";
import { Coverage } from "./_components/coverage.tsx";
import { readFilters, toQuery } from "./_components/filters.ts";
import { MeaningProvider } from "./_components/meaning/context.tsx";
import { SearchForm } from "./_components/search-form.tsx";
import { SearchResults } from "./_components/search-results.tsx";
import { Timeline } from "./_components/timeline.tsx";

export const metadata = { title: "Decisions" };
const SIZE = 30;

export default async function DecisionsPage({ searchParams }: { searchParams: SearchParams }) {
  return withLoading(decisionsView(await searchParams), { title: "Decisions", label: READING_HISTORY });
}

function countLabel({ total, answered }: EntryPage): string {
  return answered || total === 0 ? counted(total, "result") : counted(total, "weak match", "weak matches");
}

async function decisionsView(params: Awaited<SearchParams>) {
  const [filters, page] = [readFilters(params), toPage(params.page)];
  const { value: overview, reason } = await attempt(async () => readOverview((await repoToRead()).root));
  if (!overview) return <ProblemPage page="Decisions" message={reason} />;

  const found = await attempt(async () => {
    const { root } = await repoToRead();
    const query = await withExactAuthor(root, toQuery(filters));
    const results = await findEntriesSoFar(root, { ...query, limit: SIZE, offset: (page - 1) * SIZE });
    // A chart would push an answer down, and would make weak matches look like findings.
    const isCharted = results.answered && !results.answer;
    return { ...results, days: isCharted ? await getActivitySoFar(root, query) : [] };
  });
  const total = found.value?.total ?? 0;
  const href = (to: number) => decisionsHref({ ...filters, page: to > 1 ? to : undefined });
  if (found.value && page > lastPage(total, SIZE)) redirect(href(lastPage(total, SIZE)));

  const pager = <Pager label="Pages of entries" page={page} size={SIZE} total={total} href={href} />;
  const { entries, decisions, bugs, authors, branches, types } = overview;
  return (
    <Page>
      <RememberList />
      <PageHeader title="Decisions">
        {[counted(entries, "entry", "entries"), counted(decisions, "decision"), counted(bugs, "bug")].join(
          " · ",
        )}
        {overview.unread && ` · reading ${counted(overview.unread, "older commit")}…`}
      </PageHeader>
      <Coverage {...overview.changes} />
      {!overview.capturing && (
        <StartCapturing>
          This is what your git history already says. After one command, new commits keep your notes too.
        </StartCapturing>
      )}
      <UnreadableLines lines={overview.unreadable} />
      <MeaningProvider
        stage={meaningStage(await repoToRead())}
        isIncomplete={Boolean(found.value && meaningWarning(found.value))}
      >
        <SearchForm
          filters={filters}
          choices={{ author: authors, branch: branches, type: types }}
          count={found.value && countLabel(found.value)}
        >
          {found.value && <ActivityChart days={found.value.days} filters={filters} />}
          {!found.value ? (
            <div className="mt-5">
              <ProblemAlert title="This search cannot be run" message={found.reason} />
            </div>
          ) : filters.q ? (
            <SearchResults found={found.value} filters={filters} isFirstPage={page === 1} pager={pager} />
          ) : (
            <>
              <Timeline entries={found.value.entries} filters={filters} />
              {pager}
            </>
          )}
        </SearchForm>
      </MeaningProvider>
    </Page>
  );
}

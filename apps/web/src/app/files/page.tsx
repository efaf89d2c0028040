import { counted } from "@whytrail/system/wording";
import { FileQuestion, FolderTree } from "lucide-react";
import { RememberList } from "@/components/entry/last-list.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { Empty, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { readOverview } from "@/lib/entries.ts";
import { type PathRequest, showPath } from "@/lib/files/show.ts";
import { type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { filesHref } from "@/lib/routes.ts";
import { Decisions } from "./_components/decisions.tsx";
import { Folder } from "./_components/folder.tsx";
import { FileLines } from "./_components/lines.tsx";
import { PathBar } from "./_components/path-bar.tsx";

export const metadata = { title: "Files" };

export default async function FilesPage({ searchParams }: { searchParams: SearchParams }) {
  const { path, view, page } = await searchParams;
  const asked = {
    path: typeof path === "string" ? path : "",
    wantsDecisions: view === "decisions",
    page: toPage(page),
  };
  return withLoading(filesView(asked), {
    title: "Files",
    label: "Tracing the history. A long one takes a while the first time.",
    key: JSON.stringify(asked),
  });
}

async function filesView(asked: PathRequest) {
  const { value, reason } = await attempt(async () => {
    const repo = await repoToRead();
    return { overview: await readOverview(repo.root), ...(await showPath(repo, asked)) };
  });
  if (!value) return <ProblemPage page="Files" message={reason} />;

  const { path, isFolder, content, overview } = value;
  const view = asked.wantsDecisions ? ({ view: "decisions" } as const) : {};
  const hasTabs = "paging" in content && !("withheld" in content && content.withheld);
  return (
    <Page>
      <RememberList />
      <PageHeader title="Files">
        {overview.unread
          ? `Still reading ${counted(overview.unread, "older commit")}.`
          : `As of the last commit.${content.is === "lines" ? " Press a line to see why it is there." : ""}`}
      </PageHeader>
      {content.is !== "unborn" && (
        <PathBar
          path={path}
          first={hasTabs && (isFolder ? "Files" : "Lines")}
          onDecisions={asked.wantsDecisions}
        />
      )}
      {content.is === "unborn" && (
        <Empty icon={FolderTree} title="No commits yet" hint="Files appear here once they are committed." />
      )}
      {content.is === "missing" && (
        <Empty
          icon={FileQuestion}
          title="Git tracks no such file"
          hint="Only what was committed on this branch is shown."
        >
          <Link href="/files" className={buttonClass()}>
            All files
          </Link>
        </Empty>
      )}
      {content.is === "folder" && <Folder {...content} />}
      {content.is === "lines" && <FileLines key={path} path={path} blocks={content.blocks} />}
      {content.is === "decisions" && <Decisions {...content} />}
      {"paging" in content && (
        <Pager
          label="Pages of this list"
          {...content.paging}
          href={(page) => filesHref(path, { ...view, page })}
        />
      )}
    </Page>
  );
}

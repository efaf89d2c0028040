import { listNotes, listStranded, logProblems } from "@whytrail/capture";
import { NotebookPen } from "lucide-react";
import { StartCapturing } from "@/components/entry/start-capturing.tsx";
import { withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, PageSection } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { Empty, ProblemAlert, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { readOverview } from "@/lib/entries.ts";
import { pageOf, type SearchParams, toPage } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { listCommitChoices } from "./_components/commit-choices.ts";
import { NextQuotes } from "./_components/next-quotes.tsx";
import { NoteCard } from "./_components/note-card.tsx";
import { NoteForm } from "./_components/note-form.tsx";
import { PendingEntries } from "./_components/pending-entries.tsx";

export const metadata = { title: "Notes" };

export default async function NotesPage({ searchParams }: { searchParams: SearchParams }) {
  return withLoading(notesView(await searchParams), { title: "Notes", label: "Reading the notes." });
}

async function notesView(params: Awaited<SearchParams>) {
  const { value, reason } = await attempt(async () => {
    const repo = await repoToRead();
    const [listed, stranded] = [await listNotes(repo), await listStranded(repo)];
    const notes = listed.filter(({ id }) => !stranded.some((note) => note.id === id));
    const commits = notes.length + stranded.length > 0 ? await listCommitChoices(repo) : [];
    return {
      repo,
      overview: await readOverview(repo.root),
      notes,
      stranded,
      commits,
      problems: logProblems(repo),
    };
  });
  if (!value) return <ProblemPage page="Notes" message={reason} />;

  const { items, ...paging } = pageOf(value.notes.toReversed(), toPage(params.page), 20);
  const { items: stranded, ...strandedPaging } = pageOf(
    value.stranded.toReversed(),
    toPage(params.stranded),
    20,
  );
  return (
    <Page>
      <PageHeader title="Notes">Say why now, and the commit of this work keeps it.</PageHeader>
      {value.problems.map((message) => (
        <ProblemAlert key={message} title="A log of notes cannot be read" message={message} />
      ))}
      {value.overview.capturing ? (
        <NoteForm />
      ) : (
        <StartCapturing>Notes need one command first.</StartCapturing>
      )}
      <PageSection
        title="Waiting for a commit"
        aside={paging.total > 0 ? "shown as they will be stored, redacted" : undefined}
      >
        {paging.total + value.problems.length === 0 && (
          <Empty
            icon={NotebookPen}
            title="No notes on this branch"
            hint="Notes from this page and from `whytrail log` wait here until you commit."
          />
        )}
        <ul aria-label="Notes" className="space-y-3">
          {items.map((note) => (
            <NoteCard key={note.id} note={note} commits={value.commits} />
          ))}
        </ul>
        <Pager label="Pages of notes" {...paging} href={(page) => `/notes?page=${page}`} />
      </PageSection>
      {value.overview.capturing && <NextQuotes repo={value.repo} />}
      {stranded.length > 0 && (
        <PageSection title="Stranded">
          <p className="mb-3 text-faint">
            No commit is expected to take these. Attach each to one, or remove it.
          </p>
          <ul aria-label="Stranded" className="space-y-3">
            {stranded.map((note) => (
              <NoteCard key={note.id} note={note} commits={value.commits} />
            ))}
          </ul>
          <Pager
            label="Pages of stranded notes"
            {...strandedPaging}
            href={(page) => `/notes?stranded=${page}`}
          />
        </PageSection>
      )}
      <PendingEntries repo={value.repo} page={toPage(params.pending)} />
    </Page>
  );
}

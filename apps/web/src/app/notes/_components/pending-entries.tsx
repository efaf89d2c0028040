import type { Repo } from "@whytrail/git";
import { ANY_COMMIT, listPending, projectRedactor, readHistory } from "@whytrail/history";
import { Link } from "@/components/ui/link.tsx";
import { PageSection } from "@/components/ui/page.tsx";
import { Pager } from "@/components/ui/pager.tsx";
import { ProblemAlert } from "@/components/ui/states.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { shortSha } from "@/lib/format.ts";
import { entrySummary } from "@/lib/headline.ts";
import { pageOf } from "@/lib/paging.ts";
import { entryHref } from "@/lib/routes.ts";

async function readPending(repo: Repo) {
  const redactor = projectRedactor(repo);
  const found = new Map<string, { id: string; summary: string; commit: string }>();
  for (const { name, commit, lines } of listPending(repo)) {
    for await (const item of readHistory(name, [Buffer.from(lines.join("\n"))])) {
      if ("reason" in item) continue;
      const id = item.entry.context_id;
      found.set(id, { id, summary: redactor.text(entrySummary(item.entry)), commit });
    }
  }
  return [...found.values()];
}

export async function PendingEntries({ repo, page }: { repo: Repo; page: number }) {
  const { value = [], reason } = await attempt(() => readPending(repo));
  const { items, ...paging } = pageOf(value, page, 20);
  return (
    <PageSection title="Pending entries">
      {reason ? (
        <ProblemAlert title="They cannot be read" message={reason} />
      ) : (
        <p className="mb-3 text-faint">
          {items.length > 0
            ? "These have no commit of their own, or could not be added to it. They are searchable now, and a later commit carries them."
            : "None. An entry waits here when it could not be added to its own commit."}
        </p>
      )}
      <ul className="divide-y rounded-lg border bg-raised empty:hidden">
        {items.map(({ id, summary, commit }) => (
          <li key={id}>
            <Link
              href={entryHref(id)}
              data-row
              className="flex items-center gap-3 rounded-[7px] px-4 py-2 hover:bg-muted"
            >
              <span className="line-clamp-2">
                <Text>{summary}</Text>
              </span>
              <span className="ml-auto shrink-0 font-mono text-[11px] text-faint">
                {commit !== ANY_COMMIT && shortSha(commit)}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <Pager label="Pages of pending entries" {...paging} href={(to) => `/notes?pending=${to}`} />
    </PageSection>
  );
}

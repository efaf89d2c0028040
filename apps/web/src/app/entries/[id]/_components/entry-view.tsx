import { listNotes } from "@whytrail/capture";
import { saysWhy } from "@whytrail/history";
import type { EntryDetail } from "@whytrail/search";
import { MessagesSquare } from "lucide-react";
import { Suspense } from "react";
import { Supersede } from "@/components/decision/supersede.tsx";
import { StatusBadges } from "@/components/entry/badges.tsx";
import { EntryLinks } from "@/components/entry/entry-links.tsx";
import { BackToList } from "@/components/entry/last-list.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Loading } from "@/components/ui/loading.tsx";
import { Page, PageSection } from "@/components/ui/page.tsx";
import { Text } from "@/components/ui/text.tsx";
import { attempt } from "@/lib/attempt.ts";
import { dayLabel, shortSha } from "@/lib/format.ts";
import { entrySummary } from "@/lib/headline.ts";
import { repoToRead } from "@/lib/repo.ts";
import { debateEntryHref } from "@/lib/routes.ts";
import { CommitSection } from "./commit.tsx";
import { Contents, standsOut } from "./contents.tsx";
import { NoReason } from "./no-reason.tsx";
import { Properties } from "./properties.tsx";

const WITHOUT_COMMIT = {
  abandoned: "This was tried and given up. Only what was learned is kept, so there is no diff.",
  superseding: "This decision was recorded on its own, so there is no diff.",
};

export function EntryView({
  detail,
  capturing,
  page,
}: {
  detail: EntryDetail;
  capturing: boolean;
  page: number;
}) {
  const { entry, squashedInto } = detail;
  const sha = entry.git.commit_sha;
  const links = (groups: Record<string, EntryDetail["related"]>) =>
    Object.entries(groups).map(
      ([title, entries]) =>
        entries.length > 0 && (
          <PageSection key={title} title={title}>
            <EntryLinks entries={entries} />
          </PageSection>
        ),
    );
  return (
    <Page>
      <div className="flex flex-wrap items-center gap-2">
        <BackToList />
        <Link href={debateEntryHref(entry.context_id)} className={buttonClass()}>
          <MessagesSquare /> Debate this
        </Link>
        {capturing && entry.status === "active" && !entry.decisions.some(standsOut) && (
          <Supersede id={entry.context_id} title={entrySummary(entry)} />
        )}
      </div>
      <div className="mt-3 mb-6 flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <h1 className="font-semibold text-xl tracking-tight">
          <Text>{entrySummary(entry)}</Text>
        </h1>
        <StatusBadges entry={entry} />
        {/* On a narrow page the properties come last. */}
        <p className="w-full text-faint lg:hidden">
          {[entry.author?.name, dayLabel(entry.created_at), sha && shortSha(sha)].filter(Boolean).join(" · ")}
        </p>
      </div>
      <Suspense>{entry.status === "active" && <SupersedingNote entry={entry} />}</Suspense>
      <div className="grid gap-x-10 gap-y-8 lg:grid-cols-[minmax(0,1fr)_16rem]">
        <div className="min-w-0">
          {links({
            [entry.status === "active" ? "Partly replaced by" : "Replaced by"]: detail.replacedBy,
            "Squashed into": squashedInto ? [squashedInto] : [],
          })}
          {!saysWhy(entry) && <NoReason entry={entry} capturing={capturing} />}
          <Contents entry={entry} />
          {links({
            Supersedes: detail.supersedes,
            Reverts: detail.reverts,
            "Squashed from": detail.squashed,
            "In the same commit": detail.sameCommit,
            Related: detail.related,
          })}
        </div>
        <Properties entry={entry} />
      </div>
      <div id="commit" className="mt-8">
        {entry.standalone ? (
          <p className="text-faint">{WITHOUT_COMMIT[entry.standalone]}</p>
        ) : (
          <Suspense fallback={<Loading label="Reading the commit." rows={1} />}>
            <CommitSection entry={entry} page={page} />
          </Suspense>
        )}
      </div>
    </Page>
  );
}

async function SupersedingNote({ entry }: Pick<EntryDetail, "entry">) {
  const { value: notes } = await attempt(async () => listNotes(await repoToRead()));
  // A decision that was superseded at once has a note too, and already says so itself.
  const standing = entry.decisions.flatMap(({ id, status }) => (status === "active" ? id : []));
  const waiting = notes?.some(({ findings }) =>
    findings.supersedes.some((start) =>
      [entry.context_id, ...standing].some((id) => id.toLowerCase().startsWith(start.toLowerCase())),
    ),
  );
  return (
    <div role="status">
      {waiting && (
        <p className="mb-6 rounded-lg border border-warn/30 bg-warn-wash px-4 py-2.5">
          A note supersedes a decision of this entry once it is committed.{" "}
          <Link href="/notes" className="font-medium underline">
            See the note
          </Link>
        </p>
      )}
    </div>
  );
}

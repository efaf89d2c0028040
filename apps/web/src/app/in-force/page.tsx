import { projectRedactor } from "@whytrail/history";
import { type Brief, readBrief } from "@whytrail/search";
import { counted } from "@whytrail/system/wording";
import { ShieldCheck } from "lucide-react";
import Form from "next/form";
import { RememberList } from "@/components/entry/last-list.tsx";
import { Button, buttonClass } from "@/components/ui/button.tsx";
import { Input } from "@/components/ui/field.tsx";
import { Link } from "@/components/ui/link.tsx";
import { READING_HISTORY, withLoading } from "@/components/ui/loading.tsx";
import { Page, PageHeader, PageSection } from "@/components/ui/page.tsx";
import { Empty, ProblemPage } from "@/components/ui/states.tsx";
import { attempt } from "@/lib/attempt.ts";
import { readOverview } from "@/lib/entries.ts";
import type { SearchParams } from "@/lib/paging.ts";
import { repoToRead } from "@/lib/repo.ts";
import { decisionsHref, inForceHref } from "@/lib/routes.ts";
import { StandingDecisions } from "./_components/standing-decisions.tsx";

export const metadata = { title: "In force" };
/** About fifty decisions. */
const MAX_TOKENS = 4000;
const LINK = "text-accent underline decoration-accent/40";

export default async function InForcePage({ searchParams }: { searchParams: SearchParams }) {
  const path = [(await searchParams).path].flat()[0]?.trim() ?? "";
  return withLoading(inForceView(path), { title: "In force", label: READING_HISTORY, key: path });
}

async function inForceView(asked: string) {
  const { value: brief, reason } = await attempt(async () => {
    const repo = await repoToRead();
    await readOverview(repo.root);
    const read = await readBrief(repo, { path: asked, maxTokens: MAX_TOKENS, partial: true });
    return { ...read, path: projectRedactor(repo).text(read.path) };
  });
  if (!brief) return <ProblemPage page="In force" message={reason} />;

  const { path, areas, needs_review, unread } = brief;
  return (
    <Page>
      <RememberList />
      <PageHeader title="In force">
        {unread
          ? `Still reading ${counted(unread, "older commit")}.`
          : "What holds today, and what was rejected. The most important come first."}
      </PageHeader>
      <Form action="/in-force" className="mb-6 flex items-end gap-2">
        <div className="min-w-0 flex-1 sm:max-w-sm">
          <Input
            key={path}
            label="Folder or file"
            name="path"
            defaultValue={path}
            placeholder="The whole project"
            spellCheck={false}
          />
        </div>
        <Button type="submit">Show</Button>
        {path && (
          <Link href="/in-force" className={buttonClass("ghost")}>
            Clear
          </Link>
        )}
      </Form>
      <div>
        {needs_review.length > 0 && (
          <PageSection title="Needs review" aside="these may no longer hold">
            <StandingDecisions decisions={needs_review} />
          </PageSection>
        )}
        {areas.map(({ area, decisions }) => (
          <PageSection
            key={area}
            title={area ? `${area}/` : "Whole project"}
            aside={
              area && area !== path ? (
                <Link href={inForceHref(area)} className="hover:text-accent hover:underline">
                  {counted(decisions.length, "decision")} · only this folder
                </Link>
              ) : (
                counted(decisions.length, "decision")
              )
            }
          >
            <StandingDecisions decisions={decisions} />
          </PageSection>
        ))}
        {areas.length + needs_review.length === 0 && (
          <Empty
            icon={ShieldCheck}
            title={path ? "No decision is in force for this path" : "No decision is in force yet"}
            hint="A decision counts once it has a reason or a rejected option. Note one with `whytrail log`."
          />
        )}
      </div>
      <LeftOut {...brief} />
    </Page>
  );
}

function LeftOut({ path, left_out: { decisions, needs_review, areas } }: Brief) {
  if (decisions === 0) return null;
  return (
    <p className="mt-6 flex flex-wrap gap-x-3 gap-y-1 text-faint leading-6">
      Not shown: {counted(decisions, "lesser or older decision")}.
      <Link href={decisionsHref({ kind: "decisions", status: "active", path })} className={LINK}>
        List all
      </Link>
      {needs_review > 0 && (
        <Link href={decisionsHref({ status: "needs-review", path })} className={LINK}>
          {needs_review} to review
        </Link>
      )}
      {areas.map((area) => (
        <Link key={area} href={inForceHref(area)} className={LINK}>
          More in {area}/
        </Link>
      ))}
    </p>
  );
}
